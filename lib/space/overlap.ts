import { boxOfBounds, type Box } from "./box";
import { hullDepth } from "./contact";
import { isLevel, levelBoxesMeet } from "./level";
import { TOUCH } from "./player";
import type { Collider, Solid } from "./solid";
import { rotate, type Rotation } from "./transform";
import { add, dot, length, subtract, type Vec3 } from "./vector";

type BoxTest = (solid: Solid, mine: Box, other: Solid, theirs: Box) => boolean;

/** Whether a solid, such as a vehicle in the pose it is about to take, overlaps another collider. */
export function overlaps(solid: Solid, other: Collider): boolean {
  if (other.kind === "pawn") return hullDepth(solid, other.position) > TOUCH;

  const meet =
    isLevel(solid) && isLevel(other) ? levelBoxesMeet : meetAlong(separatingAxes(solid.rotation, other.rotation));
  if (!meet(solid, solid.outline, other, other.outline)) return false;
  return (solid.parts.length === 1 && other.parts.length === 1) || partsMeet(meet, solid, other);
}

function partsMeet(meet: BoxTest, solid: Solid, other: Solid): boolean {
  const theirParts = other.parts.map(boxOfBounds).filter((theirs) => meet(solid, solid.outline, other, theirs));
  return solid.parts.map(boxOfBounds).some((mine) => theirParts.some((theirs) => meet(solid, mine, other, theirs)));
}

function meetAlong(axes: Vec3[]): BoxTest {
  return (solid, mine, other, theirs) => {
    const between = subtract(centerOf(other, theirs), centerOf(solid, mine));
    return axes.every((axis) => {
      const reach = radiusAlong(solid, mine, axis) + radiusAlong(other, theirs, axis);
      return Math.abs(dot(between, axis)) < reach - TOUCH;
    });
  };
}

/** Two boxes are apart exactly when their shadows on one of these directions are. */
function separatingAxes(a: Rotation, b: Rotation): Vec3[] {
  // A vehicle on its roof shares the vertical with one on its wheels.
  if (Math.abs(a.up[2] * b.up[2]) === 1) return [a.forward, a.left, b.forward, b.left, a.up];
  const mine = [a.forward, a.left, a.up];
  const theirs = [b.forward, b.left, b.up];
  return [...mine, ...theirs, ...mine.flatMap((u) => theirs.flatMap((v) => commonNormal(u, v)))];
}

function commonNormal(u: Vec3, v: Vec3): Vec3[] {
  const cross: Vec3 = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  const size = length(cross);
  return size < 1e-6 ? [] : [[cross[0] / size, cross[1] / size, cross[2] / size]];
}

function centerOf({ position, rotation }: Solid, box: Box): Vec3 {
  return add(position, rotate(rotation, box.center));
}

function radiusAlong({ rotation: { forward, left, up } }: Solid, { size }: Box, axis: Vec3): number {
  return (
    (Math.abs(dot(forward, axis)) * size[0] + Math.abs(dot(left, axis)) * size[1] + Math.abs(dot(up, axis)) * size[2]) /
    2
  );
}
