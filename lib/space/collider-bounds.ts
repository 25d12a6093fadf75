import { boundsAround, type Bounds } from "./box";
import { PLAYER } from "./player";
import type { Collider } from "./solid";
import { rotate, type Rotation } from "./transform";
import { add, raise, type Vec3 } from "./vector";

/** The box around a collider, in the world. */
export function boundsOf(collider: Collider): Bounds {
  if (collider.kind === "pawn") return hullBounds(collider.position);
  const { position, rotation, outline } = collider;
  const { center, size } = outline;
  return boundsAround(
    add(position, rotate(rotation, center)),
    reach(rotation, size, 0),
    reach(rotation, size, 1),
    reach(rotation, size, 2),
  );
}

export function hullBounds(feet: Vec3): Bounds {
  return boundsAround(raise(feet, PLAYER.height / 2), PLAYER.radius, PLAYER.radius, PLAYER.height / 2);
}

function reach({ forward, left, up }: Rotation, size: Vec3, axis: 0 | 1 | 2): number {
  return (Math.abs(forward[axis]) * size[0] + Math.abs(left[axis]) * size[1] + Math.abs(up[axis]) * size[2]) / 2;
}
