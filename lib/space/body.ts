import type { Vec3 } from "./vector";

/** A box along the axes of the space that holds it. `size` is its full extent. */
export interface Box {
  center: Vec3;
  size: Vec3;
}

/** A vehicle's collision body in its local space. Boxes are solid throughout, so nothing can hide inside one. */
export interface Body {
  boxes: Box[];
  /** Some of what the game collides with could not be read, so the real body may be larger. */
  partial?: boolean;
}

export const MAX_BODY_BOXES = 64;
