import equal from "fast-deep-equal";
import { OFFSET_NAMES, type OffsetName, type Offsets } from "@/lib/vehicle/offsets";
import { parseVector, PROPERTY_NAMES } from "@/lib/vehicle/vector-text";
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

/** A property's name, as JSON or C# writes it, and then its value: in quotes, in brackets, or to the end of the line. */
const NAMED_VALUE = new RegExp(
  String.raw`\b(${OFFSET_NAMES.join("|")})\b["”']?(?: *\{ *get;[^}]*\})?[ \t]*[:=]?\s*("[^"]*"|\[[^\]]*\]|[^\r\n)]*)`,
  "gi",
);

/** A value that is pasted with its property's name goes to that offset, and a bare vector to `target`. */
export function readPasted(text: string, target: OffsetName): { offsets: Partial<Offsets> } | { problem: string } {
  const named = Array.from(text.matchAll(NAMED_VALUE), ([, property, value]) => ({
    name: OFFSET_NAMES.find((name) => name.toLowerCase() === property!.toLowerCase())!,
    value: value!,
  }));
  const offsets: Partial<Offsets> = {};
  for (const { name, value } of named.length > 0 ? named : [{ name: target, value: text }]) {
    const parsed = parseVector(value);
    if ("problem" in parsed) return parsed;
    if (offsets[name] && !equal(offsets[name], parsed.vector)) {
      return { problem: `That has two different values of ${PROPERTY_NAMES[name]}. Paste one of them.` };
    }
    offsets[name] = parsed.vector;
  }
  return { offsets };
}
