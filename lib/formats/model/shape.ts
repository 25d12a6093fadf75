import type { Marker } from "@/lib/vehicle/markers";

export const METRES_PER_INCH = 0.0254;

export interface Part {
  name: string;
  /** A collision mesh, which is not meant to be seen. */
  helper: boolean;
  /** A helper that the game is known to collide with. Where a shape has any, they are its body. */
  collider?: boolean;
  /** Nine numbers to a triangle. */
  triangles: Float32Array;
}

/** A stored model in the engine's axes and inches, before calibration. */
export interface Shape {
  parts: Part[];
  markers: Marker[];
  /** Whether its file's numbers were read as inches, and not as metres. */
  isInInches?: boolean;
  /** Some of what a player collides with could not be read. */
  partial?: boolean;
}
