import type { Input } from "@/lib/sandbox/engine/entities";
import type { CharacterView } from "@/lib/sandbox/session/frame";

export const STILL: Input = [0, 0];

/** Keys, as forward and left, turned into a `move`: throttle and steering in a seat, and a way to walk on foot. */
export function inputFor(keys: Input, { attachment }: Pick<CharacterView, "attachment">, cameraYaw: number): Input {
  const [forward, left] = keys;
  if (attachment || (forward === 0 && left === 0)) return keys;
  const way = cameraYaw + Math.atan2(left, forward);
  // Coarse, so that a drifting camera does not record a step in every tick.
  const coarse = (value: number): number => Math.round(value * 20) / 20 + 0;
  return [coarse(Math.cos(way)), coarse(Math.sin(way))];
}
