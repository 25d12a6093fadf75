import type { Body } from "@/lib/space/body";
import { extentOfBox, union, type Extent } from "@/lib/space/extent";
import { add, subtract, times, type Vec3 } from "@/lib/space/vector";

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

export function extentOfBody({ boxes }: Body): Extent {
  return boxes.map(extentOfBox).reduce(union);
}

export function boundsOfBody(body: Body): Bounds {
  const { minX, minY, minZ, maxX, maxY, maxZ } = extentOfBody(body);
  return { min: [minX, minY, minZ], max: [maxX, maxY, maxZ] };
}
