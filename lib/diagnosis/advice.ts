// What staff can do in the game itself, where the game server takes no rescue from Motorpool.
import type { CommandKind } from "@/lib/protocol/commands";
import type { Occupant } from "@/lib/protocol/occupants";
import type { Finding, FindingCode } from "./findings";

const FREE_SEAT = "Free the seat that they are not in.";
const RESCUE_FREES = "Rescue them. That frees every seat that they hold.";
const TELEPORT = "Move them to clear ground with the game's /bring or /tp.";
const RECONNECT = "Ask them to reconnect, which gives them a new pawn.";
const SEAT_MAY_STAY = "The game may keep their seat taken afterwards.";
const SEAT_STAYS =
  "Staff have no command that frees a seat here. It stays taken until the vehicle is spawned anew or the game server restarts.";

/** The game's teleport needs a connected player with a pawn, and may leave a seated one attached. */
export function canTeleport({ character: { connected, pawn } }: Occupant): boolean {
  return connected && pawn !== null && pawn.parent === null;
}

/** The one step that gets anybody free, whatever is wrong. */
export function stepInGame(occupant: Occupant | undefined): string {
  if (!occupant?.character.connected)
    return occupant?.seats.length ? `They are offline. ${SEAT_STAYS}` : "They are offline, so there is nothing to do.";
  if (canTeleport(occupant)) return TELEPORT;
  const why = occupant.character.pawn
    ? "A teleport may leave them attached to the vehicle."
    : "They have no pawn to move.";
  return [why, RECONNECT, ...(occupant.seats.length > 0 ? [SEAT_MAY_STAY] : [])].join(" ");
}

/** What to do where a host does not take a command. */
export function insteadOf(kind: CommandKind, supports: string[], occupant: Occupant): string {
  const { id, connected } = occupant.character;
  if (kind === "free-seat") return supports.includes("rescue") ? RESCUE_FREES : SEAT_STAYS;
  if (!connected && supports.includes("free-seat")) return FREE_SEAT;
  return canTeleport(occupant) ? `Use the game's /bring or /tp with the id ${id}.` : stepInGame(occupant);
}

/** Each is given the result of `stepInGame`. */
const IN_GAME: Record<FindingCode, (step: string) => string> = {
  "impossible-position": (step) => step,
  falling: (step) => step,
  unavailable: () => `A teleport does not give them back control. ${RECONNECT}`,
  "missing-pawn": (step) => step,
  "unsafe-position": (step) => step,
  "under-vehicle": (step) => step,
  "overlapping-players": (step) => `${step} That frees both.`,
  "stuck-in-handoff": () => `A teleport may not end it. ${RECONNECT}`,
  "unlisted-occupant": (step) => step,
  "exit-blocked": (step) => `If the vehicle can move, they can try again elsewhere. If it cannot: ${step}`,
  "called-for-help": (step) => `If they are stuck: ${step} Then close the call.`,
  "ghost-occupant": () => SEAT_STAYS,
  "both-seats": () => SEAT_STAYS,
  "incapacitated-occupant": () => `Have them revived or pulled out in the game. ${SEAT_STAYS}`,
  "duplicate-vehicle": () =>
    "The vehicle's page shows who is in it on each game server. Remove one of the two in the game.",
  "double-authority": () => "Ask them to get out. It will happen again until the game blocks a seated pawn's input.",
  "flag-mismatch": () => `Ask them to get in and out of a vehicle. If that does not set it right: ${RECONNECT}`,
  "off-seat": () =>
    "Ask them to get out and in again. If everyone in this model is off, the game's offsets differ from the layout.",
  "access-lapsed": () =>
    "They can leave by themselves, and nothing here can put them out. If it was a mistake, grant access again or release the vehicle from impound.",
};

/** The remedy to show in place of the usual one, or `null` where the host takes every command that that one names. */
export function remedyWithout(finding: Finding, supports: string[], occupant: Occupant | undefined): string | null {
  const [rescues, freesSeats] = [supports.includes("rescue"), supports.includes("free-seat")];
  if (finding.code === "ghost-occupant" || finding.code === "both-seats") {
    if (rescues && freesSeats) return null;
    if (freesSeats) return FREE_SEAT;
    if (rescues) return RESCUE_FREES;
  }
  if (rescues) return null;
  const step = stepInGame(occupant);
  return occupant?.character.connected ? IN_GAME[finding.code](step) : step;
}
