import { extentAround, type Extent } from "./extent";
import { PLAYER } from "./player";
import type { Collider, Hull, Solid } from "./solid";
import { rotatedAlong, type Rotation } from "./transform";
import { ZERO, type Vec3 } from "./vector";

/** The box around a collider, in the world. Code that runs on every tick passes the same `target` each time. */
export function boundsOf(collider: Collider, target: Extent = extentAround(ZERO, 0, 0, 0)): Extent {
  if (collider.kind === "pawn") measureHull(collider, target);
  else measureSolid(collider, target);
  return target;
}

function measureHull({ position }: Hull, target: Extent): void {
  target.minX = position[0] - PLAYER.radius;
  target.minY = position[1] - PLAYER.radius;
  target.minZ = position[2];
  target.maxX = position[0] + PLAYER.radius;
  target.maxY = position[1] + PLAYER.radius;
  target.maxZ = position[2] + PLAYER.height;
}

function measureSolid({ position, rotation, outline: { center, size } }: Solid, target: Extent): void {
  const x = position[0] + rotatedAlong(0, rotation, center);
  const y = position[1] + rotatedAlong(1, rotation, center);
  const z = position[2] + rotatedAlong(2, rotation, center);
  const halfX = reach(rotation, size, 0);
  const halfY = reach(rotation, size, 1);
  const halfZ = reach(rotation, size, 2);
  target.minX = x - halfX;
  target.minY = y - halfY;
  target.minZ = z - halfZ;
  target.maxX = x + halfX;
  target.maxY = y + halfY;
  target.maxZ = z + halfZ;
}

function reach({ forward, left, up }: Rotation, size: Vec3, axis: 0 | 1 | 2): number {
  return (Math.abs(forward[axis]) * size[0] + Math.abs(left[axis]) * size[1] + Math.abs(up[axis]) * size[2]) / 2;
}
