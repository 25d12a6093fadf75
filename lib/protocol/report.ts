import type { Seat } from "@/lib/vehicle/seats";
import type { Offsets } from "@/lib/vehicle/offsets";
import type { Vec3 } from "@/lib/space/vector";

export const REPORTED_STATES = ["PlayerControlled", "Entering", "VehicleControlled", "Exiting", "Unavailable"] as const;
export type ReportedState = (typeof REPORTED_STATES)[number];

export const EXIT_REFUSALS = ["no-ground", "blocked", "path-blocked"] as const;
export type ExitRefusalReason = (typeof EXIT_REFUSALS)[number];

export const FOOTINGS = ["clear", "overlapping", "below-ground"] as const;
export type Footing = (typeof FOOTINGS)[number];

export const CONDITIONS = ["conscious", "unconscious", "dead"] as const;
export type Condition = (typeof CONDITIONS)[number];

/**
 * Who is where at one instant, on a game server, a simulated one, or in the sandbox.
 * An optional fact that is left out is unknown, which is never the same as `null` or `false`.
 */
export interface Report {
  /** Seconds on the host's game clock. It measures `stateSince` and `exitRefusal.at`, and orders nothing. */
  time?: number;
  settings?: ReportedSettings;
  vehicles: ReportedVehicle[];
  characters: ReportedCharacter[];
}

export interface ReportedSettings {
  enterDuration: number;
  exitDuration: number;
  /** The longest that a player waits for a new pawn. */
  spawnDuration?: number;
  /** The longest that a player waits for their first, from when they are reported as connected. */
  joinDuration?: number;
}

export interface ReportedVehicle {
  id: string;
  position: Vec3;
  /** Pitch, yaw and roll, in degrees. */
  angles: Vec3;
  scale?: Vec3;
  driver: string | null;
  passenger: string | null;
  suspended?: boolean;
  /** The offsets that the host really uses. */
  offsets?: Offsets;
  /** As a pawn's, for its position or its angles. */
  impossible?: boolean;
}

export interface ReportedPawn {
  /** In the world, also while attached. */
  position: Vec3;
  /** What the pawn is attached to: a vehicle, or anything else that carries it, such as a lift. */
  parent: string | null;
  /** The seat it was attached at. It matters only when its character holds both seats of `parent`. */
  seat?: Seat;
  /** The host sent no number, or one out of range, and `position` is at the edge of the range. */
  impossible?: boolean;
}

export interface ReportedCharacter {
  id: string;
  /** Shown where the fleet does not know the id. */
  name?: string;
  steamId?: string;
  connected: boolean;
  pawn: ReportedPawn | null;
  isInVehicle: boolean;
  state?: ReportedState;
  stateSince?: number;
  /** What its movement input reaches. */
  input?: { pawn: boolean; vehicle: boolean };
  /** Its latest exit attempt since sitting down, if that failed for the destination. */
  exitRefusal?: { reason: ExitRefusalReason; at?: number } | null;
  /** Of a pawn on foot. */
  footing?: Footing;
  condition?: Condition;
}

export interface HeldSeat {
  vehicle: string;
  seat: Seat;
}
