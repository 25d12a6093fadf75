import { OFF_SEAT_DISTANCE } from "./diagnose";
import type { Finding, FindingCause, FindingCode } from "./findings";

export const FINDING_TITLES: Record<FindingCode, string> = {
  "impossible-position": "Out of the world",
  falling: "Likely falling through the map",
  unavailable: "Cannot move",
  "missing-pawn": "Likely left without a pawn",
  "unsafe-position": "Stuck in the map",
  "under-vehicle": "Likely stuck in or under a vehicle",
  "overlapping-players": "Likely stuck in another player",
  "stuck-in-handoff": "Stuck getting in or out",
  "unlisted-occupant": "Attached without a seat",
  "exit-blocked": "Exit blocked",
  "called-for-help": "Called for help",
  "ghost-occupant": "Ghost in the seat",
  "both-seats": "Holds both seats",
  "incapacitated-occupant": "Dead or unconscious in a seat",
  "duplicate-vehicle": "Vehicle in use on two servers",
  "double-authority": "Walks and drives at once",
  "flag-mismatch": "Wrong IsInVehicle flag",
  "off-seat": "Off the seat",
  "access-lapsed": "Access lapsed",
};

export const CAUSE_LABELS: Record<FindingCause, string> = {
  disconnected: "disconnected",
  "no-pawn": "pawn lost",
  elsewhere: "pawn elsewhere",
  "no-vehicle": "vehicle lost",
  "no-ground": "no ground",
  blocked: "no room",
  "path-blocked": "wall in the way",
  overlapping: "inside something",
  "below-ground": "under the map",
  entering: "getting in",
  exiting: "getting out",
  "flag-set": "set on foot",
  "flag-clear": "clear while attached",
  "after-exit": "after getting out",
  overturned: "out of an overturned vehicle",
  "in-vehicle": "with the vehicle",
  "never-spawned": "never spawned",
  dead: "dead",
  unconscious: "unconscious",
};

/** Why a finding cannot be ruled out. The others need no optional fact. */
export const MISSING_FACTS: Partial<Record<FindingCode, string>> = {
  unavailable: "The game server does not report possession states.",
  "unsafe-position": "The game server does not report footing.",
  "stuck-in-handoff": "The game server does not report states and when they began.",
  "exit-blocked": "The game server does not report refused exits.",
  "double-authority": "The game server does not report where input goes.",
  "incapacitated-occupant": "The game server does not report who is dead or unconscious.",
  "off-seat": "Neither the game server nor the fleet has this vehicle's offsets.",
  "access-lapsed": "The fleet does not know this character or vehicle.",
};

export interface Names {
  character(id: string): string;
  vehicle(id: string): string;
}

export interface Explanation {
  title: string;
  cause: string;
  remedy: string;
}

interface Subject {
  who: string;
  vehicle: string;
  hasVehicle: boolean;
  /** Such as "the driver seat of Taxi 12". */
  seat: string;
  hasSeat: boolean;
  cause: FindingCause | null;
}

const WORDS: Record<FindingCode, (subject: Subject) => [cause: string, remedy: string]> = {
  "ghost-occupant": ({ who, seat, cause }) => [
    `${who} ${ghostStory(cause)}, but ${seat} is still recorded as theirs, so nobody can take it.`,
    "Rescue them or free the seat. Either one opens it again.",
  ],
  "called-for-help": ({ who }) => [
    `${who} has called for help from the game.`,
    "Rescue them if they are stuck, or close the call.",
  ],
  "both-seats": ({ who, vehicle, seat, hasSeat }) => [
    `Both seats of ${vehicle} are recorded as ${who}'s. ${hasSeat ? `They are not in ${seat}, and nobody else can take it` : "The reports do not show which one they are in, and nobody can take the other"}.`,
    "Free the seat that they are not in. A rescue frees both, and puts them on foot.",
  ],
  "incapacitated-occupant": ({ who, seat, cause }) => [
    `${who} is ${cause === "dead" ? "dead" : "unconscious"} in ${seat}. They cannot get out, and nobody else can take it.`,
    "If nobody in the game can pull them out, rescue them. That frees the seat, and does not revive them.",
  ],
  "duplicate-vehicle": ({ who, vehicle }) => [
    `${who} is in ${vehicle}, and so is someone on another game server. The fleet has it once, so one of the two is a copy.`,
    "The vehicle's page shows who is in it on each game server. Remove one of the two in the game: a rescue only empties a seat.",
  ],
  "impossible-position": ({ who, vehicle, cause }) => [
    `${cause === "in-vehicle" ? `${who} is in ${vehicle}, whose position` : `${who}'s position`} is not a number, or is far outside any map. A fall without end leads there, and so does a fault in the physics.`,
    "Rescue them. That stands them on clear ground.",
  ],
  falling: ({ who, vehicle, cause }) => [
    `${who} has likely fallen through the map. They ${fallStory(cause, vehicle)}.`,
    "Rescue them. That moves them to the spawn point.",
  ],
  "missing-pawn": ({ who, cause }) => [
    `${who} is likely stuck without a pawn. They are connected, and ${cause === "never-spawned" ? "have had none since they joined, for longer than loading takes" : "have had none for longer than a spawn takes"}.`,
    "Rescue them. That gives them a pawn, and stands it on clear ground.",
  ],
  "under-vehicle": ({ who, vehicle, cause }) => [
    cause === "overturned"
      ? `${who} is likely stuck under ${vehicle}. It had overturned, so they were put out beneath it, and they have not moved since.`
      : `${who} is likely stuck in the body of a vehicle. They were put there when they left ${vehicle}, and have not moved since.`,
    "Rescue them. That moves them to the spawn point, unless they have ground and room.",
  ],
  "overlapping-players": ({ who, vehicle }) => [
    `${who} is likely stuck in another player. One was put out of ${vehicle} where the other stood, and they have been in each other since.`,
    "Rescue either of them, which frees both.",
  ],
  "unlisted-occupant": ({ who, vehicle, cause }) => [
    cause === "no-vehicle"
      ? `${who} is attached to ${vehicle}, which the game server no longer reports.`
      : `${who} is attached to ${vehicle}, which lists them in neither seat, so the game has no seat to let them out of.`,
    "Rescue them. That detaches them and stands them on clear ground.",
  ],
  "off-seat": ({ who, seat }) => [
    `${who} is more than ${OFF_SEAT_DISTANCE} inches from ${seat}. They slid off as they sat down, or were moved while seated.`,
    "Ask them to get out and in again, or rescue them. If everyone in this model is off, the game's offsets differ from the layout.",
  ],
  "exit-blocked": ({ who, vehicle, cause }) => [
    `${who} tried to leave ${vehicle} and was refused: ${exitStory(cause)}.`,
    "If the vehicle can move, they can try again elsewhere. If not, rescue them to the nearest clear spot.",
  ],
  "stuck-in-handoff": ({ who, cause }) => [
    `${who} began getting ${cause === "entering" ? "in" : "out"} and never finished. Until that ends, their input goes nowhere.`,
    "Rescue them. That ends the handoff and gives them their pawn back.",
  ],
  unavailable: ({ who, vehicle, cause }) => [
    `${who} is connected but controls nothing: ${unavailableStory(cause, vehicle)}.`,
    "Rescue them. That gives them a pawn if they have none, and stands it on clear ground.",
  ],
  "unsafe-position": ({ who, vehicle, hasVehicle, cause }) => [
    `${who} is on foot ${cause === "below-ground" ? "under the map" : "inside a wall, a vehicle or another player"}${hasVehicle ? `, and has been since leaving ${vehicle}` : ""}.`,
    "Rescue them. That moves them to the spawn point.",
  ],
  "flag-mismatch": ({ who, vehicle, cause }) => [
    cause === "flag-set"
      ? `The game has ${who} down as in a vehicle, but they are attached to none. Their camera and controls may be wrong.`
      : `${who} is attached to ${vehicle}, but the game has them down as on foot. Their camera and controls may be wrong.`,
    "Rescue them, which sets the flag from the facts.",
  ],
  "double-authority": ({ who, vehicle }) => [
    `${who}'s keys move both their pawn and ${vehicle}, so they walk off the seat as they drive.`,
    "Rescue them if they cannot get out. It will happen again until the game blocks a seated pawn's input.",
  ],
  "access-lapsed": ({ who, seat }) => [
    `${who} is in ${seat} and could not take it now. Nobody is thrown out when their access ends.`,
    "They can leave by themselves. If it was a mistake, grant access again or release the vehicle from impound. Rescue them if they must go.",
  ],
};

function ghostStory(cause: FindingCause | null): string {
  if (cause === "disconnected") return "has disconnected";
  return cause === "no-pawn" ? "has lost their pawn" : "is somewhere else";
}

function fallStory(cause: FindingCause | null, vehicle: string): string {
  if (cause === "overturned") return `have kept falling since they left ${vehicle}, which had overturned`;
  if (cause === "after-exit") return `have kept falling since they left ${vehicle}`;
  return cause === "in-vehicle" ? `keep falling with ${vehicle}` : "keep falling";
}

function exitStory(cause: FindingCause | null): string {
  if (cause === "no-ground") return "there is no ground to stand on at the exit point";
  if (cause === "path-blocked") return "something stands between the seat and the exit point";
  return "there is no room to stand at the exit point";
}

function unavailableStory(cause: FindingCause | null, vehicle: string): string {
  if (cause === "no-pawn") return "they have no pawn";
  if (cause === "no-vehicle") return `they are attached to ${vehicle}, which the game server cannot find`;
  return "the game server could not verify them either on foot or in a seat";
}

/** A finding's cause and remedy, in words that support can pass on to a player. */
export function explainFinding(finding: Finding, names: Names): Explanation {
  const vehicle = finding.vehicle === null ? "a vehicle" : names.vehicle(finding.vehicle);
  const seat = `${finding.seat ? `the ${finding.seat.toLowerCase()} seat` : "a seat"} of ${vehicle}`;
  const [cause, remedy] = WORDS[finding.code]({
    who: names.character(finding.who),
    vehicle,
    hasVehicle: finding.vehicle !== null,
    seat,
    hasSeat: finding.seat !== null,
    cause: finding.cause,
  });
  return { title: FINDING_TITLES[finding.code], cause, remedy };
}
