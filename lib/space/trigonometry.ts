/** Of each term of the sine's series to the one before, from the 21st power down. */
const RATIOS = [21, 19, 17, 15, 13, 11, 9, 7, 5, 3].map((power) => 1 / (power * (power - 1)));

/**
 * Math.sin may differ in its last digit between engines, which is enough to send a replay another way. These use
 * only arithmetic, which is the same everywhere, and are exact at right angles.
 */
export function sinDegrees(degrees: number): number {
  let angle = degrees - 360 * Math.round(degrees / 360);
  if (angle > 90) angle = 180 - angle;
  else if (angle < -90) angle = -180 - angle;
  if (angle === 0 || angle === 90 || angle === -90) return angle / 90;

  const radians = angle * (Math.PI / 180);
  const squared = radians * radians;
  let series = 1;
  for (const ratio of RATIOS) series = 1 - series * squared * ratio;
  return radians * series;
}

export function cosDegrees(degrees: number): number {
  return sinDegrees(degrees + 90);
}
