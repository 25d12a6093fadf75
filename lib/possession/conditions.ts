import { DESTINATION_FAULTS, type DestinationFault } from "@/lib/space/destination";
import type { Facts } from "./host";
import type { Possessor } from "./states";

export type Reason =
  | DestinationFault
  | "no-vehicle"
  | "no-access"
  | "out-of-range"
  | "seat-taken"
  | "cancelled"
  | "not-verified"
  | "unavailable"
  | "busy"
  | "not-seated";

/** `true` if it holds, else the reason for a refusal, or "not-yet" where the arrow only has to wait. */
type Test = <Character extends Possessor>(facts: Facts<Character>, who: Character) => true | Reason | "not-yet";

export interface Condition {
  name: string;
  reasons: readonly Reason[];
  test: Test;
}

export const VEHICLE_RESOLVES: Condition = {
  name: "the vehicle exists and is not suspended",
  reasons: ["no-vehicle"],
  test: (facts, who) => facts.vehicleResolves(who.possession.claim!.vehicle) || "no-vehicle",
};

export const HAS_ACCESS: Condition = {
  name: "the character has access to the seat",
  reasons: ["no-access"],
  test: (facts, who) => facts.hasAccess(who, who.possession.claim!) || "no-access",
};

export const IN_RANGE: Condition = {
  name: "the pawn is within range",
  reasons: ["out-of-range"],
  test: (facts, who) => facts.isInRange(who, who.possession.claim!.vehicle) || "out-of-range",
};

export const SEAT_IS_FREE: Condition = {
  name: "the seat is free",
  reasons: ["seat-taken"],
  test: (facts, who) => facts.seatIsFree(who.possession.claim!) || "seat-taken",
};

export const DESTINATION_IS_VALID: Condition = {
  name: "the destination is valid",
  reasons: DESTINATION_FAULTS,
  test: (facts, who) => facts.destinationFault(who, who.possession.order) ?? true,
};

export const NOT_CANCELLED: Condition = {
  name: "the handoff is not cancelled",
  reasons: ["cancelled"],
  test: (_facts, who) => !who.possession.cancelled || "cancelled",
};

export const DURATION_HAS_PASSED: Condition = {
  name: "its duration has passed",
  reasons: [],
  test: (facts, who) => facts.tick >= who.possession.due || "not-yet",
};

export const CONTEXT_IS_LOST: Condition = {
  name: "the pawn is gone, or its vehicle is gone, is suspended or does not list it",
  reasons: [],
  test: (facts, who) => !facts.hasPawn(who) || (facts.isAttached(who) && !facts.isListed(who)) || "not-yet",
};

export const HAS_PAWN: Condition = {
  name: "a pawn exists",
  reasons: ["not-verified"],
  test: (facts, who) => facts.hasPawn(who) || "not-verified",
};

export const IS_DETACHED: Condition = {
  name: "the pawn is attached to nothing",
  reasons: ["not-verified"],
  test: (facts, who) => !facts.isAttached(who) || "not-verified",
};

export const HAS_GROUND_AND_ROOM: Condition = {
  name: "the pawn has ground and room",
  reasons: ["not-verified"],
  test: (facts, who) => facts.hasGroundAndRoom(who) || "not-verified",
};

export const IS_ATTACHED: Condition = {
  name: "the pawn is attached to a vehicle",
  reasons: ["not-verified"],
  test: (facts, who) => facts.isAttached(who) || "not-verified",
};

export const IS_LISTED: Condition = {
  name: "that vehicle exists, is not suspended and lists it",
  reasons: ["not-verified"],
  test: (facts, who) => facts.isListed(who) || "not-verified",
};
