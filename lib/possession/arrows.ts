import {
  CONTEXT_IS_LOST,
  DESTINATION_IS_VALID,
  DURATION_HAS_PASSED,
  HAS_ACCESS,
  HAS_GROUND_AND_ROOM,
  HAS_PAWN,
  IN_RANGE,
  IS_ATTACHED,
  IS_DETACHED,
  IS_LISTED,
  NOT_CANCELLED,
  SEAT_IS_FREE,
  VEHICLE_RESOLVES,
  type Condition,
  type Reason,
} from "./conditions";
import type { Invariant } from "./invariants";
import type { State } from "./states";

export const AUTHORITY = "coordinator";

export type ArrowName =
  | "enter request"
  | "entry commit"
  | "exit request"
  | "exit commit"
  | "context lost"
  | "recover player"
  | "recover vehicle";

export interface Arrow {
  name: ArrowName;
  from: readonly State[];
  to: State;
  /** What makes the coordinator try it. */
  event: string;
  /** Tested in this order. The first that fails names the reason. */
  conditions: readonly Condition[];
  movement: string;
  /** Where a failed condition leaves the character. Null for the one arrow that cannot be refused. */
  onFailure: State | null;
  /** The reason given to a request that comes in a state outside `from`. */
  outOfTurn?: (state: State) => Reason;
  protects: Invariant;
}

const MAY_SIT = [VEHICLE_RESOLVES, HAS_ACCESS, IN_RANGE, SEAT_IS_FREE];

export const ENTER_REQUEST: Arrow = {
  name: "enter request",
  from: ["PlayerControlled"],
  to: "Entering",
  event: "The player asks for a seat. Asking reserves nothing.",
  conditions: MAY_SIT,
  movement: "blocked from now",
  onFailure: "PlayerControlled",
  outOfTurn: (state) => (state === "Unavailable" ? "unavailable" : "busy"),
  protects: "handoff-blocks-input",
};

export const ENTRY_COMMIT: Arrow = {
  name: "entry commit",
  from: ["Entering"],
  to: "VehicleControlled",
  event: "Each tick of an entry, oldest request first. A cancel takes the failure route.",
  conditions: [NOT_CANCELLED, ...MAY_SIT, DURATION_HAS_PASSED],
  movement: "to the vehicle, after the commit",
  onFailure: "PlayerControlled",
  protects: "seat-matches-pawn",
};

export const EXIT_REQUEST: Arrow = {
  name: "exit request",
  from: ["VehicleControlled"],
  to: "Exiting",
  event: "The player asks to get out, or staff teleport or rescue them.",
  conditions: [DESTINATION_IS_VALID],
  movement: "blocked from now",
  onFailure: "VehicleControlled",
  outOfTurn: (state) =>
    state === "Unavailable" ? "unavailable" : state === "PlayerControlled" ? "not-seated" : "busy",
  protects: "exit-is-valid",
};

export const EXIT_COMMIT: Arrow = {
  name: "exit commit",
  from: ["Exiting"],
  to: "PlayerControlled",
  event:
    "Each tick of an exit. A cancel takes the failure route; a teleport or rescue commits in the tick of its request.",
  conditions: [NOT_CANCELLED, DESTINATION_IS_VALID, DURATION_HAS_PASSED],
  movement: "to the pawn, after the commit",
  onFailure: "VehicleControlled",
  protects: "exit-is-valid",
};

export const CONTEXT_LOST: Arrow = {
  name: "context lost",
  from: ["PlayerControlled", "Entering", "VehicleControlled", "Exiting"],
  to: "Unavailable",
  event: "A pawn or a vehicle is lost. An ordinary refusal never leads here.",
  conditions: [CONTEXT_IS_LOST],
  movement: "blocked",
  onFailure: null,
  protects: "stable-has-authority",
};

export const RECOVER_PLAYER: Arrow = {
  name: "recover player",
  from: ["Unavailable"],
  to: "PlayerControlled",
  event: "A request or a rescue. Tried once unasked, after a new pawn or a destroyed vehicle.",
  conditions: [HAS_PAWN, IS_DETACHED, HAS_GROUND_AND_ROOM],
  movement: "to the pawn, after the commit",
  onFailure: "Unavailable",
  outOfTurn: () => "not-verified",
  protects: "recovery-is-verified",
};

export const RECOVER_VEHICLE: Arrow = {
  name: "recover vehicle",
  from: ["Unavailable"],
  to: "VehicleControlled",
  event: "A request. Tried once unasked, when a suspended vehicle resumes.",
  conditions: [IS_ATTACHED, IS_LISTED],
  movement: "to the vehicle, after the commit",
  onFailure: "Unavailable",
  outOfTurn: () => "not-verified",
  protects: "recovery-is-verified",
};

/** The coordinator runs these rows, and the diagram, the decision table and the manual are drawn from them. */
export const ARROWS: readonly Arrow[] = [
  ENTER_REQUEST,
  ENTRY_COMMIT,
  EXIT_REQUEST,
  EXIT_COMMIT,
  CONTEXT_LOST,
  RECOVER_PLAYER,
  RECOVER_VEHICLE,
];

export function failureRoute({ from, onFailure }: Arrow): string {
  if (onFailure === null) return "none";
  return from.includes(onFailure) ? `stays ${onFailure}` : `back to ${onFailure} at once`;
}
