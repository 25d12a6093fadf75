import { OFFSET_NAMES, type OffsetName, type Offsets } from "@/lib/layout/offsets";
import { parseVector } from "@/lib/layout/vector-text";
import { rounded, type Vec3 } from "@/lib/space/vector";

/** A pointer cannot mean anything finer. */
const FINEST_DRAG = 0.1;
const UNMOVED = 1e-4;
/** Seen almost edge-on, a drag's plane reaches the horizon. */
const FARTHEST_DRAG = 10_000;

/** Puts a moved point on the grid. An axis along which it did not move keeps its value, on the grid or off it. */
export function snapped(from: Vec3, to: Vec3, grid: number): Vec3 {
  const step = grid || FINEST_DRAG;
  const along = (axis: 0 | 1 | 2): number => {
    const moved = Math.abs(to[axis] - from[axis]);
    if (moved < UNMOVED || moved > FARTHEST_DRAG) return from[axis];
    return Number((Math.round(to[axis] / step) * step).toFixed(3)) + 0;
  };
  return [along(0), along(1), along(2)];
}

/** One press of a key: a step of the grid, or an inch without one, times `factor`. */
export function nudged(from: Vec3, direction: Vec3, grid: number, factor: number): Vec3 {
  const step = (grid || 1) * factor;
  const to = rounded([from[0] + direction[0] * step, from[1] + direction[1] * step, from[2] + direction[2] * step]);
  return grid && factor >= 1 ? snapped(from, to, grid) : to;
}

/** Pasted lines that name their properties go to those offsets, and a bare vector to `target`. */
export function readPasted(text: string, target: OffsetName): { offsets: Partial<Offsets> } | { problem: string } {
  const lines = text.trim().split(/[\r\n]+/, 100);
  const named = OFFSET_NAMES.flatMap((name) => {
    const line = lines.find((line) => line.toLowerCase().includes(name.toLowerCase()));
    return line === undefined ? [] : [{ name, line }];
  });
  const offsets: Partial<Offsets> = {};
  // One line goes where it was pasted whatever it is called, which is how one point is copied to another.
  for (const { name, line } of named.length > 1 ? named : [{ name: target, line: text }]) {
    const parsed = parseVector(line);
    if ("problem" in parsed) return parsed;
    offsets[name] = parsed.vector;
  }
  return { offsets };
}
