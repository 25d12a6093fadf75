import type { Body, Box } from "./body";
import { boxOfExtent, extentOfBox, union, type Extent } from "./extent";
import { PLAYER } from "./player";
import { rotatedAlong, transformOf, type Angles, type Rotation, type Transform } from "./transform";
import { multiply, ZERO, type Vec3 } from "./vector";

interface Placed {
  readonly id: string;
  readonly position: Vec3;
  /** In the world. */
  readonly bounds: Extent;
  /** Where the scene that it was last added to keeps it. Only a scene sets or reads this. */
  slot: number;
}

/** Boxes that share one frame, so that a query enters that frame once and moving costs the same for any body. */
export interface Solid extends Placed, Form {
  readonly kind: "obstacle" | "vehicle";
  readonly rotation: Rotation;
}

export interface Form {
  /** In the solid's frame, already scaled. */
  readonly parts: readonly Extent[];
  /** Around all the parts. */
  readonly outline: Box;
}

/** The upright capsule of a pawn on foot. */
export interface Hull extends Placed {
  readonly kind: "pawn";
}

export type Collider = Solid | Hull;

export interface Obstacle extends Box {
  angles?: Angles;
}

export function obstacleSolid(id: string, { center, size, angles }: Obstacle): Solid {
  return solidOf("obstacle", id, { boxes: [{ center: ZERO, size }] }, transformOf(center, angles));
}

export function vehicleSolid(id: string, body: Body, transform: Transform): Solid {
  return solidOf("vehicle", id, body, transform);
}

function solidOf(kind: Solid["kind"], id: string, body: Body, { position, rotation, scale }: Transform): Solid {
  const parts = body.boxes.map(({ center, size }) =>
    extentOfBox({ center: multiply(center, scale), size: multiply(size, scale) }),
  );
  return solidAt({ kind, id, parts, outline: boxOfExtent(parts.reduce(union)) }, position, rotation);
}

/** The same solid in another pose. */
export function solidAt(
  { kind, id, parts, outline }: Pick<Solid, "kind" | "id" | "parts" | "outline">,
  position: Vec3,
  rotation: Rotation,
): Solid {
  const { center, size } = outline;
  const x = position[0] + rotatedAlong(0, rotation, center);
  const y = position[1] + rotatedAlong(1, rotation, center);
  const z = position[2] + rotatedAlong(2, rotation, center);
  const halfX = reach(rotation, size, 0);
  const halfY = reach(rotation, size, 1);
  const halfZ = reach(rotation, size, 2);
  const bounds = {
    minX: x - halfX,
    minY: y - halfY,
    minZ: z - halfZ,
    maxX: x + halfX,
    maxY: y + halfY,
    maxZ: z + halfZ,
  };
  return { kind, id, position, rotation, parts, outline, bounds, slot: -1 };
}

function reach({ forward, left, up }: Rotation, size: Vec3, axis: 0 | 1 | 2): number {
  return (Math.abs(forward[axis]) * size[0] + Math.abs(left[axis]) * size[1] + Math.abs(up[axis]) * size[2]) / 2;
}

export function hullAt(id: string, feet: Vec3): Hull {
  return { kind: "pawn", id, position: feet, bounds: hullBounds(feet), slot: -1 };
}

export function hullBounds(feet: Vec3): Extent {
  const { radius, height } = PLAYER;
  const x = feet[0];
  const y = feet[1];
  return {
    minX: x - radius,
    minY: y - radius,
    minZ: feet[2],
    maxX: x + radius,
    maxY: y + radius,
    maxZ: feet[2] + height,
  };
}
