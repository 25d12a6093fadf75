import { admits, LEVEL_FOR_SEAT, type Level } from "@/lib/access/levels";
import type { Seat } from "@/lib/vehicle/seats";
import type { Offsets } from "@/lib/vehicle/offsets";
import { present, type Presentation } from "@/lib/possession/presentation";
import { onFootSince, type Possession, type SeatClaim } from "@/lib/possession/states";
import type { Condition } from "@/lib/protocol/report";
import type { Body } from "@/lib/space/body";
import { obstacleSolid, vehicleSolid, type Hull, type Obstacle, type Solid } from "@/lib/space/solid";
import { transformOf, type Angles, type Transform } from "@/lib/space/transform";
import { ONE, ZERO, type Vec3 } from "@/lib/space/vector";
import type { AccessPlan, Scenario, VehiclePlan } from "../scenario/schema";

/** On foot, world X and Y. Driving, throttle and steering. Each is from -1 to 1. */
export type Input = readonly [number, number];
export const NO_INPUT: Input = [0, 0];

export interface Attachment extends SeatClaim {
  readonly kind: "attachment";
  /** In the vehicle's space. */
  readonly offset: Vec3;
}

export interface Pawn {
  /** A hull in the world while it is on foot, and an attachment to a seat otherwise. */
  place: Hull | Attachment;
  /** From the last tick in which it took input. The `keepsVelocityOnEntry` switch carries it into the seat. */
  velocity: Vec3;
  fallSpeed: number;
  /** At rest on flat ground. Gravity skips it, as a physics engine skips a sleeping body, until something moves near. */
  isAsleep: boolean;
}

export interface Character {
  readonly id: string;
  readonly name: string;
  readonly possession: Possession;
  connected: boolean;
  /** One that is not conscious gives no input, and gets neither in nor out. */
  condition: Condition;
  pawn: Pawn | null;
  input: Input;
  /** Where its input went in the latest tick. The invariants are checked against these, not against the state. */
  reachedPawn: boolean;
  reachedVehicle: boolean;
  presentation: Presentation;
  /** Where its latest exit put it, before any fall. */
  exitedAt: Vec3 | null;
}

export interface Access extends Required<Omit<AccessPlan, "grants">> {
  grants: ReadonlyMap<string, Level>;
}

export interface Vehicle extends Access {
  readonly id: string;
  readonly name: string;
  offsets: Offsets;
  angles: Angles;
  transform: Transform;
  solid: Solid;
  speed: number;
  /** The throttle and steering that its driver gave it in this tick. */
  controls: Input;
  suspended: boolean;
  readonly seats: Record<Seat, string | null>;
}

export interface Wall extends Required<Obstacle> {
  readonly id: string;
  readonly solid: Solid;
}

export function newWall(id: string, { center, size, angles = ZERO }: Obstacle): Wall {
  return { id, center, size, angles, solid: obstacleSolid(id, { center, size, angles }) };
}

export function newCharacter(id: string, name: string, tick: number): Character {
  return {
    id,
    name,
    possession: onFootSince(tick),
    connected: true,
    condition: "conscious",
    pawn: null,
    input: NO_INPUT,
    reachedPawn: true,
    reachedVehicle: false,
    presentation: present("PlayerControlled", false),
    exitedAt: null,
  };
}

export function newVehicle(id: string, plan: VehiclePlan, body: Body): Vehicle {
  const { position, angles = ZERO, scale = ONE, driverSeatOffset, passengerSeatOffset, exitOffset } = plan;
  const transform = transformOf(position, angles, typeof scale === "number" ? [scale, scale, scale] : scale);
  return {
    id,
    name: plan.name ?? id,
    offsets: { driverSeatOffset, passengerSeatOffset, exitOffset },
    angles,
    transform,
    solid: vehicleSolid(id, body, transform),
    speed: 0,
    controls: NO_INPUT,
    suspended: false,
    ...accessFrom(plan),
    seats: { Driver: null, Passenger: null },
  };
}

export function accessFrom({ owner = null, ownerGroup = null, grants = {}, impound = null }: AccessPlan): Access {
  return { owner, ownerGroup, grants: new Map(Object.entries(grants)), impound };
}

export function accessPlanOf({ owner, ownerGroup, grants, impound }: Access): Required<AccessPlan> {
  return { owner, ownerGroup, grants: Object.fromEntries(grants), impound };
}

export function bodyOf({ shape, size, center }: VehiclePlan, shapes: Scenario["shapes"]): Body {
  if (shape !== undefined) return shapes![shape]!;
  return { boxes: [{ center: center ?? [0, 0, size![2] / 2], size: size! }] };
}

export function attachmentOf({ pawn }: Character): Attachment | null {
  return pawn?.place.kind === "attachment" ? pawn.place : null;
}

export function mayTake(who: string, vehicle: Vehicle, seat: Seat): boolean {
  const isOwner = vehicle.owner === who || (vehicle.ownerGroup?.members.includes(who) ?? false);
  return !vehicle.impound && admits(isOwner, vehicle.grants.get(who), LEVEL_FOR_SEAT[seat]);
}
