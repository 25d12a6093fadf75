import { boundsAround, union } from "./box";
import { hullBounds } from "./collider-bounds";
import { hullDepth, lengthInside, surfacesOf, type Surface } from "./contact";
import { PLAYER, TOUCH } from "./player";
import type { Scene } from "./scene";
import type { Collider } from "./solid";
import { pointToWorld, type Transform } from "./transform";
import { raise, type Vec3 } from "./vector";

/** In the order in which they are tested. */
export const DESTINATION_FAULTS = ["no-ground", "blocked", "path-blocked"] as const;
export type DestinationFault = (typeof DESTINATION_FAULTS)[number];

/** What is in the way. `depth` is how far the hull sinks into it, or how much of the path lies inside it. */
export interface Obstruction {
  kind: Collider["kind"] | "ground";
  id: string;
  depth: number;
}

/** `standing` is where the player's feet come to rest. */
export type DestinationCheck =
  | { valid: true; standing: Vec3 }
  | { valid: false; reason: "no-ground" }
  | { valid: false; reason: "blocked" | "path-blocked"; standing: Vec3; by: Obstruction };

export interface Traveller {
  /** The pawn that is going there, which is not in its own way. */
  pawn?: string;
  /** The seat it leaves. Without one the path is not tested, which leaves "ground and room". */
  from?: { vehicle: string; chest: Vec3 };
}

const GROUND_PLANE: Surface = { z: 0, normalZ: 1 };

export function chestOf(vehicle: Transform, seatOffset: Vec3): Vec3 {
  return pointToWorld(vehicle, raise(seatOffset, PLAYER.chestHeight));
}

/** The one test of a place to put a player: the designer's checks, exits, recovery and rescue all come here. */
export function checkDestination(scene: Scene, point: Vec3, { pawn, from }: Traveller = {}): DestinationCheck {
  const standing = standingPlace(scene, point);
  if (!standing) return { valid: false, reason: "no-ground" };

  const inHull = hullObstruction(scene, standing, pawn);
  if (inHull) return { valid: false, reason: "blocked", standing, by: inHull };

  const onPath = from && pathObstruction(scene, from.chest, raise(standing, PLAYER.height / 2), from.vehicle);
  if (onPath) return { valid: false, reason: "path-blocked", standing, by: onPath };

  return { valid: true, standing };
}

/** Everything that can be stood on along the vertical line through (x, y), at any height. */
export function surfacesAt(scene: Scene, x: number, y: number): Surface[] {
  const surfaces = [GROUND_PLANE];
  for (const collider of scene.near(boundsAround([x, y, 0], 0, 0, Infinity))) {
    if (collider.kind !== "pawn") surfaces.push(...surfacesOf(collider, x, y));
  }
  return surfaces;
}

/** Where the feet rest on the highest ground within reach of the point, room or no room. */
export function standingPlace(scene: Scene, point: Vec3, maxDrop: number = PLAYER.maxDrop): Vec3 | null {
  let ground: Surface | undefined;
  for (const surface of surfacesAt(scene, point[0], point[1])) {
    const rise = surface.z - point[2];
    if (rise > PLAYER.stepHeight + TOUCH || rise < -maxDrop - TOUCH) continue;
    if (!ground || surface.z > ground.z || (surface.z === ground.z && surface.normalZ < ground.normalZ)) {
      ground = surface;
    }
  }
  if (!ground) return null;
  // A sphere resting on a slope touches it uphill of its lowest point.
  return [point[0], point[1], ground.z + PLAYER.radius * (1 / ground.normalZ - 1)];
}

/** What a hull with its feet exactly here overlaps most deeply, if anything. */
export function hullObstruction(scene: Scene, feet: Vec3, pawn?: string): Obstruction | null {
  let worst: Obstruction | null = feet[2] < -TOUCH ? { kind: "ground", id: "ground", depth: -feet[2] } : null;
  for (const collider of scene.near(hullBounds(feet))) {
    if (collider.kind === "pawn" && collider.id === pawn) continue;
    worst = deeper(worst, collider, hullDepth(collider, feet));
  }
  return worst;
}

function pathObstruction(scene: Scene, start: Vec3, end: Vec3, ownVehicle: string): Obstruction | null {
  let worst: Obstruction | null = null;
  for (const collider of scene.near(union(boundsAround(start, 0, 0, 0), boundsAround(end, 0, 0, 0)))) {
    if (collider.kind === "pawn" || (collider.kind === "vehicle" && collider.id === ownVehicle)) continue;
    worst = deeper(worst, collider, lengthInside(collider, start, end));
  }
  return worst;
}

/** Ties go by name, so that the answer does not depend on the order in which the scene was built. */
function deeper(worst: Obstruction | null, { kind, id }: Collider, depth: number): Obstruction | null {
  if (depth <= TOUCH) return worst;
  const wins = !worst || depth > worst.depth || (depth === worst.depth && kind + id < worst.kind + worst.id);
  return wins ? { kind, id, depth } : worst;
}
