import { boundsOfBox, union, type Bounds, type Box } from "./box";

/** A vehicle's collision body in its local space. Boxes are solid throughout, so nothing can hide inside one. */
export interface Body {
  boxes: Box[];
  /** Some of what the game collides with could not be read, so the real body may be larger. */
  partial?: boolean;
}

export const MAX_BODY_BOXES = 64;

export function boundsOfBody({ boxes }: Body): Bounds {
  return boxes.map(boundsOfBox).reduce(union);
}
