import type { Body } from "./body";
import { boundsOfBox, boxOfBounds, union, type Bounds, type Box } from "./box";
import { transformOf, type Angles, type Rotation, type Transform } from "./transform";
import { multiply, ZERO, type Vec3 } from "./vector";

interface Placed {
  readonly id: string;
  readonly position: Vec3;
}

/** Boxes that share one frame, so that a query enters that frame once and moving costs the same for any body. */
export interface Solid extends Placed {
  readonly kind: "obstacle" | "vehicle";
  readonly rotation: Rotation;
  /** In the solid's frame, already scaled. */
  readonly parts: readonly Bounds[];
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
    boundsOfBox({ center: multiply(center, scale), size: multiply(size, scale) }),
  );
  return solidAt({ kind, id, parts, outline: boxOfBounds(parts.reduce(union)) }, position, rotation);
}

/** The same solid in another pose. */
export function solidAt(
  { kind, id, parts, outline }: Pick<Solid, "kind" | "id" | "parts" | "outline">,
  position: Vec3,
  rotation: Rotation,
): Solid {
  return { kind, id, position, rotation, parts, outline };
}

export function hullAt(id: string, feet: Vec3): Hull {
  return { kind: "pawn", id, position: feet };
}
