import { nearestPointIn } from "./box";
import { passageThrough, segmentClearance } from "./segment";
import { isLevel, levelClearance } from "./level";
import { GROUND_NORMAL_Z, PLAYER, SPINE, TOUCH } from "./player";
import type { Collider, Solid } from "./solid";
import { rotate, unrotate } from "./transform";
import { add, distance, length, raise, subtract, type Vec3 } from "./vector";

/** A place on a vertical line where something can be stood on. */
export interface Surface {
  z: number;
  /** The upward part of its normal: 1 where it is level. */
  normalZ: number;
}

/** A point of the world, raised by `rise`, in the solid's frame. */
function toFrame({ position, rotation }: Solid, point: Vec3, rise = 0): Vec3 {
  return unrotate(rotation, subtract(raise(point, rise), position));
}

/** So many inches up the world's vertical, in the solid's frame. */
function upIn({ rotation }: Solid, inches: number): Vec3 {
  return [rotation.forward[2] * inches, rotation.left[2] * inches, rotation.up[2] * inches];
}

/** How far a player's hull with its feet here sinks into the collider. Zero or less where it does not. */
export function hullDepth(collider: Collider, feet: Vec3): number {
  if (collider.kind === "pawn") {
    const x = feet[0] - collider.position[0];
    const y = feet[1] - collider.position[1];
    const z = Math.max(0, Math.abs(feet[2] - collider.position[2]) - SPINE);
    return 2 * PLAYER.radius - Math.sqrt(x * x + y * y + z * z);
  }
  const outside = isLevel(collider) ? levelClearance(collider, feet) : 0;
  return PLAYER.radius - (outside > TOUCH ? outside : spineClearance(collider, feet));
}

/** For a solid at any angle. Less than zero where the spine is inside it. */
function spineClearance(solid: Solid, feet: Vec3): number {
  const from = toFrame(solid, feet, PLAYER.radius);
  const along = upIn(solid, SPINE);
  let clearance = Infinity;
  for (const part of solid.parts) clearance = Math.min(clearance, segmentClearance(part, from, along));
  return clearance;
}

/** The solid's faces on the vertical line through (x, y) that are level enough to be ground. */
export function surfacesOf(solid: Solid, x: number, y: number): Surface[] {
  const from = toFrame(solid, [x, y, 0]);
  const down = upIn(solid, -1);
  const surfaces: Surface[] = [];
  for (const part of solid.parts) {
    const passage = passageThrough(part, from, down, 0);
    if (!passage) continue;
    const normalZ = Math.abs(down[passage.axis]);
    if (normalZ >= GROUND_NORMAL_Z) surfaces.push({ z: 0 - passage.enter, normalZ });
  }
  return surfaces;
}

/** The longest stretch of a segment inside one part of the solid. Grazing a face is not being inside. */
export function lengthInside(solid: Solid, start: Vec3, end: Vec3): number {
  const from = toFrame(solid, start);
  const along = subtract(toFrame(solid, end), from);
  let longest = 0;
  for (const part of solid.parts) {
    const passage = passageThrough(part, from, along, -TOUCH);
    if (passage) longest = Math.max(longest, Math.min(passage.leave, 1) - Math.max(passage.enter, 0));
  }
  return longest * length(along);
}

export function nearestPointOn(solid: Solid, point: Vec3): Vec3 {
  const local = toFrame(solid, point);
  const nearest = solid.parts
    .map((part) => nearestPointIn(part, local))
    .reduce((best, next) => (distance(next, local) < distance(best, local) ? next : best));
  return add(solid.position, rotate(solid.rotation, nearest));
}
