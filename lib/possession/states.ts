import type { Seat } from "@/lib/vehicle/seats";
import type { DestinationFault } from "@/lib/space/destination";
import type { Vec3 } from "@/lib/space/vector";

export const STATES = ["PlayerControlled", "Entering", "VehicleControlled", "Exiting", "Unavailable"] as const;
export type State = (typeof STATES)[number];

export interface SeatClaim {
  readonly vehicle: string;
  readonly seat: Seat;
}

/** An exit that does not wait: where to, and the tests that the place must pass. */
export interface ExitOrder {
  /** A teleport or a rescue, as against a player's own exit in a game that skips the check. */
  readonly byStaff: boolean;
  readonly point: Vec3;
  readonly tests: "all" | "ground-and-room" | "none";
}

/** All that the coordinator knows of a character. Where its pawn is, and who holds which seat, are the world's. */
export interface Possession {
  state: State;
  /** The tick at which the state began. */
  since: number;
  /** The seat of the latest entry request. */
  claim: SeatClaim | null;
  /** The tick at which the current handoff commits. */
  due: number;
  cancelled: boolean;
  order: ExitOrder | null;
  /** Why the latest exit attempt since sitting down failed for its destination, and when. */
  exitRefusal: { readonly reason: DestinationFault; readonly tick: number } | null;
}

export interface Possessor {
  readonly id: string;
  readonly possession: Possession;
}

export function onFootSince(tick: number): Possession {
  return {
    state: "PlayerControlled",
    since: tick,
    claim: null,
    due: tick,
    cancelled: false,
    order: null,
    exitRefusal: null,
  };
}

export function isHandoff(state: State): boolean {
  return state === "Entering" || state === "Exiting";
}

export function isSeated(state: State): boolean {
  return state === "VehicleControlled" || state === "Exiting";
}
