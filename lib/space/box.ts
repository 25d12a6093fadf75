// A box along the axes of the space that holds it. It is stored by its centre, and computed with by its corners.
import { add, clamp, subtract, times, type Vec3 } from "./vector";

export interface Box {
  center: Vec3;
  size: Vec3;
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export function sizeOf({ min, max }: Bounds): Vec3 {
  return subtract(max, min);
}

export function centerOf({ min, max }: Bounds): Vec3 {
  return times(add(min, max), 0.5);
}

/** Around runs of x, y, z. No points at all give a point at the origin. */
export function boundsOfPoints(runs: ArrayLike<number>[]): Bounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const values of runs) {
    for (let at = 0; at < values.length; at++) {
      const axis = at % 3;
      const value = values[at]!;
      if (value < min[axis]!) min[axis] = value;
      if (value > max[axis]!) max[axis] = value;
    }
  }
  return min[0] === Infinity ? { min: [0, 0, 0], max: [0, 0, 0] } : { min, max };
}

export function boundsAround(center: Vec3, halfX: number, halfY: number, halfZ: number): Bounds {
  return {
    min: [center[0] - halfX, center[1] - halfY, center[2] - halfZ],
    max: [center[0] + halfX, center[1] + halfY, center[2] + halfZ],
  };
}

export function boundsOfBox({ center, size }: Box): Bounds {
  return boundsAround(center, Math.abs(size[0]) / 2, Math.abs(size[1]) / 2, Math.abs(size[2]) / 2);
}

export function boxOfBounds(bounds: Bounds): Box {
  return { center: centerOf(bounds), size: sizeOf(bounds) };
}

export function union(a: Bounds, b: Bounds): Bounds {
  return {
    min: [Math.min(a.min[0], b.min[0]), Math.min(a.min[1], b.min[1]), Math.min(a.min[2], b.min[2])],
    max: [Math.max(a.max[0], b.max[0]), Math.max(a.max[1], b.max[1]), Math.max(a.max[2], b.max[2])],
  };
}

export function nearestPointIn({ min, max }: Bounds, point: Vec3): Vec3 {
  return [clamp(point[0], min[0], max[0]), clamp(point[1], min[1], max[1]), clamp(point[2], min[2], max[2])];
}
