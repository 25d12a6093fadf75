export const TICKS_PER_SECOND = 50;
export const TICK = 1 / TICKS_PER_SECOND;

/** Times round up to a tick. The allowance keeps 0.14 × 50, which is a hair over 7, from becoming 8. */
export function ticksOf(seconds: number): number {
  return Math.max(0, Math.ceil(seconds * TICKS_PER_SECOND - 1e-7));
}

export function secondsOf(ticks: number): number {
  return ticks / TICKS_PER_SECOND;
}
