import type { Vec3 } from "@/lib/space/vector";

export const AXES = ["+x", "-x", "+y", "-y", "+z", "-z"] as const;
export type Axis = (typeof AXES)[number];

/**
 * How a stored shape becomes the vehicle. A shape is a GLB, read by the glTF convention into engine axes and
 * inches; it is then turned so that `up` is +Z and `forward` is +X, multiplied by `scale`, and moved so that
 * `origin` (a point of that turned and scaled shape) is at zero.
 */
export interface Calibration {
  up: Axis;
  forward: Axis;
  scale: number;
  origin: Vec3;
  /** Names of the shape's nodes that are neither drawn nor checked. */
  hiddenParts: string[];
}

export const UNCALIBRATED: Calibration = { up: "+z", forward: "+x", scale: 1, origin: [0, 0, 0], hiddenParts: [] };
