import { Triangle } from "three";

/** The same surface in exactly `count` triangles of about one size: the longest edges are halved first. */
export function subdivide(triangles: Float32Array, count: number): Float32Array {
  const result = new Float32Array(count * 9);
  result.set(triangles);
  let made = triangles.length / 9;
  const { a, b, c } = new Triangle();
  const turns = [
    [a, b, c],
    [b, c, a],
    [c, a, b],
  ] as const;

  for (let longest = 256; made < count; longest *= 0.8) {
    for (let at = 0; at < made && made < count; at++) {
      [a, b, c].forEach((corner, index) => corner.fromArray(result, at * 9 + index * 3));
      const [from, to, apex] = turns.reduce((x, y) => (y[0].distanceTo(y[1]) > x[0].distanceTo(x[1]) ? y : x));
      if (from.distanceTo(to) <= longest) continue;
      const middle = from.clone().lerp(to, 0.5);
      result.set([...from, ...middle, ...apex], at * 9);
      result.set([...middle, ...to, ...apex], made++ * 9);
    }
  }
  return result;
}
