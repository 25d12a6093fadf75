// Nearly everything in a town stands level, where the tests that run on every tick need no third dimension.
import type { Box } from "./box";
import { PLAYER, SPINE, TOUCH } from "./player";
import type { Solid } from "./solid";
import type { Vec3 } from "./vector";

/** Whether the solid is turned about the vertical alone. */
export function isLevel({ rotation }: Solid): boolean {
  return rotation.up[2] === 1;
}

/** From above they are two rectangles, which are apart exactly when their shadows along a side of either are. */
export function levelBoxesMeet(solid: Solid, mine: Box, other: Solid, theirs: Box): boolean {
  const myCos = solid.rotation.forward[0];
  const mySin = solid.rotation.forward[1];
  const theirCos = other.rotation.forward[0];
  const theirSin = other.rotation.forward[1];
  const { center: from, size: a } = mine;
  const { center: to, size: b } = theirs;

  const x =
    other.position[0] +
    (theirCos * to[0] - theirSin * to[1]) -
    (solid.position[0] + (myCos * from[0] - mySin * from[1]));
  const y =
    other.position[1] +
    (theirSin * to[0] + theirCos * to[1]) -
    (solid.position[1] + (mySin * from[0] + myCos * from[1]));
  const z = other.position[2] + to[2] - (solid.position[2] + from[2]);
  const cos = Math.abs(myCos * theirCos + mySin * theirSin);
  const sin = Math.abs(myCos * theirSin - mySin * theirCos);
  return !(
    areApart(x * myCos + y * mySin, a[0] + b[0] * cos + b[1] * sin) ||
    areApart(y * myCos - x * mySin, a[1] + b[0] * sin + b[1] * cos) ||
    areApart(x * theirCos + y * theirSin, b[0] + a[0] * cos + a[1] * sin) ||
    areApart(y * theirCos - x * theirSin, b[1] + a[0] * sin + a[1] * cos) ||
    areApart(z, a[2] + b[2])
  );
}

function areApart(betweenCenters: number, bothShadows: number): boolean {
  return Math.abs(betweenCenters) >= bothShadows / 2 - TOUCH;
}

/** From the spine of a player with its feet here to a level solid. Zero where they meet. */
export function levelClearance({ position, rotation: { forward }, parts }: Solid, feet: Vec3): number {
  const x = feet[0] - position[0];
  const y = feet[1] - position[1];
  const ahead = forward[0] * x + forward[1] * y;
  const aside = forward[0] * y - forward[1] * x;
  const base = feet[2] + PLAYER.radius - position[2];
  let least = Infinity;
  for (const { min, max } of parts) {
    const gapX = Math.max(0, min[0] - ahead) + Math.max(0, ahead - max[0]);
    const gapY = Math.max(0, min[1] - aside) + Math.max(0, aside - max[1]);
    const gapZ = Math.max(0, min[2] - (base + SPINE)) + Math.max(0, base - max[2]);
    least = Math.min(least, gapX * gapX + gapY * gapY + gapZ * gapZ);
  }
  return Math.sqrt(least);
}
