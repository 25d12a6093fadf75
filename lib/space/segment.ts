// Lines and segments against a box.
import type { Bounds } from "./box";
import { clamp, type Vec3 } from "./vector";

export interface Passage {
  enter: number;
  leave: number;
  /** The axis of the face by which the line enters. */
  axis: 0 | 1 | 2;
}

/** Where the endless line `from + t · along` is inside the box, once each face is moved out by `margin`. */
export function passageThrough(box: Bounds, from: Vec3, along: Vec3, margin: number): Passage | null {
  const passage: Passage = { enter: -Infinity, leave: Infinity, axis: 2 };
  const passes =
    narrow(passage, 0, box.min[0] - from[0], box.max[0] - from[0], along[0], margin) &&
    narrow(passage, 1, box.min[1] - from[1], box.max[1] - from[1], along[1], margin) &&
    narrow(passage, 2, box.min[2] - from[2], box.max[2] - from[2], along[2], margin);
  return passes ? passage : null;
}

function narrow(passage: Passage, axis: 0 | 1 | 2, low: number, high: number, rate: number, margin: number): boolean {
  if (Math.abs(rate) < 1e-12) return low - margin <= 0 && high + margin >= 0;
  const enter = (rate > 0 ? low - margin : high + margin) / rate;
  if (enter > passage.enter) {
    passage.enter = enter;
    passage.axis = axis;
  }
  passage.leave = Math.min(passage.leave, (rate > 0 ? high + margin : low - margin) / rate);
  return passage.enter <= passage.leave;
}

/** The distance from a segment to the box; if they meet, minus the least move along an axis that parts them. */
export function segmentClearance(box: Bounds, from: Vec3, along: Vec3): number {
  const t = nearestAlong(box, from, along);
  const x = excess(from[0] + t * along[0], box.min[0], box.max[0]);
  const y = excess(from[1] + t * along[1], box.min[1], box.max[1]);
  const z = excess(from[2] + t * along[2], box.min[2], box.max[2]);
  const squared = x * x + y * y + z * z;
  if (squared > 1e-18) return Math.sqrt(squared);
  return -Math.min(
    wayOut(from[0], along[0], box.min[0], box.max[0]),
    wayOut(from[1], along[1], box.min[1], box.max[1]),
    wayOut(from[2], along[2], box.min[2], box.max[2]),
  );
}

/**
 * The squared distance to a box is convex along a segment, and its slope is straight between the points where the
 * segment passes the plane of a face. Bracketing by those six points gives the minimum exactly.
 */
function nearestAlong(box: Bounds, from: Vec3, along: Vec3): number {
  let low = 0;
  let lowSlope = slopeAt(box, from, along, 0);
  if (lowSlope >= 0) return 0;
  let high = 1;
  let highSlope = slopeAt(box, from, along, 1);
  if (highSlope <= 0) return 1;

  const faces = [box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]];
  for (let face = 0; face < 6; face++) {
    const t = (faces[face]! - from[face % 3]!) / along[face % 3]!;
    if (!(t > low && t < high)) continue;
    const slope = slopeAt(box, from, along, t);
    if (slope === 0) return t;
    if (slope < 0) {
      low = t;
      lowSlope = slope;
    } else {
      high = t;
      highSlope = slope;
    }
  }
  return low + ((high - low) * lowSlope) / (lowSlope - highSlope);
}

function slopeAt(box: Bounds, from: Vec3, along: Vec3, t: number): number {
  return (
    along[0] * excess(from[0] + t * along[0], box.min[0], box.max[0]) +
    along[1] * excess(from[1] + t * along[1], box.min[1], box.max[1]) +
    along[2] * excess(from[2] + t * along[2], box.min[2], box.max[2])
  );
}

function excess(value: number, low: number, high: number): number {
  return value - clamp(value, low, high);
}

function wayOut(start: number, run: number, low: number, high: number): number {
  return Math.min(high - Math.min(start, start + run), Math.max(start, start + run) - low);
}
