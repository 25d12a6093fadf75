import type { Occupant } from "./occupants";
import type { Stamp } from "./order";
import type { HeldSeat } from "./report";

export const COMMAND_KINDS = ["rescue", "free-seat"] as const;
export type CommandKind = (typeof COMMAND_KINDS)[number];

export const COMMAND_STATUSES = ["sent", "acknowledged", "confirmed", "failed", "expired"] as const;
export type CommandStatus = (typeof COMMAND_STATUSES)[number];

export const COMMAND_LIFETIME_MS = 60_000;
/** A command that was carried out in its last moment needs this long for word of it to come back. */
const ACKNOWLEDGEMENT_GRACE_MS = 3000;
export const CONFIRM_WITHIN_MS = 10_000;

/** How things stood when staff decided. A host that finds them otherwise must refuse. */
export interface Assumption {
  bootId: string;
  seats: HeldSeat[];
  attachedTo: string | null;
}

export interface Acknowledgement {
  id: string;
  outcome: "done" | "refused";
  detail?: string;
}

export interface CommandProgress {
  status: CommandStatus;
  detail: string | null;
  acknowledgedAt: number | null;
  /** The sequence number of the report that carried the acknowledgement. */
  acknowledgedIn: number | null;
}

export interface Command extends CommandProgress {
  id: string;
  kind: CommandKind;
  character: string;
  /** The one seat that `free-seat` frees. */
  seat: HeldSeat | null;
  assumes: Assumption;
  expiresAt: number;
}

export function isOpen(status: CommandStatus): boolean {
  return status === "sent" || status === "acknowledged";
}

export function assumptionOf(bootId: string, occupant: Occupant | undefined): Assumption {
  return { bootId, seats: occupant?.seats ?? [], attachedTo: occupant?.character.pawn?.parent ?? null };
}

export function holdsSeat(seats: HeldSeat[], wanted: HeldSeat): boolean {
  return seats.some(({ vehicle, seat }) => vehicle === wanted.vehicle && seat === wanted.seat);
}

export function sameAssumption(a: Assumption, b: Assumption): boolean {
  const sameSeats = a.seats.length === b.seats.length && a.seats.every((seat) => holdsSeat(b.seats, seat));
  return a.bootId === b.bootId && a.attachedTo === b.attachedTo && sameSeats;
}

/** What a report still shows that the command should have mended. */
function leftUndone({ seat, assumes }: Command, occupant: Occupant | undefined): string | null {
  if (!occupant) return null;
  if (seat) return holdsSeat(occupant.seats, seat) ? "the seat is still taken" : null;
  const { pawn, connected, state, footing, isInVehicle } = occupant.character;
  if (assumes.seats.some((held) => holdsSeat(occupant.seats, held))) return "they still hold the seat";
  if (pawn?.parent && pawn.parent === assumes.attachedTo) return "they are still attached to the vehicle";
  if (!connected) return null;
  if (!pawn || state === "Unavailable") return "they still control nothing";
  if (pawn.parent) return null;
  if (isInVehicle) return "IsInVehicle is still set";
  return footing && footing !== "clear" ? "they are still stuck in the map" : null;
}

/** What one report says about a command and its character. */
export interface CommandEvidence extends Stamp {
  occupant: Occupant | undefined;
  acknowledgement: Acknowledgement | undefined;
}

/** An open command after a report, or `null` if that does not change it. */
export function afterReport(command: Command, evidence: CommandEvidence, now: number): Command | null {
  const { bootId, sequence, acknowledgement, occupant } = evidence;
  if (bootId !== command.assumes.bootId) {
    return { ...command, status: "failed", detail: "The game server restarted, which empties every seat." };
  }
  if (command.status === "sent") {
    if (!acknowledgement) return null;
    const heard = { ...command, acknowledgedAt: now, acknowledgedIn: sequence };
    const detail = acknowledgement.detail ?? null;
    if (acknowledgement.outcome === "done") return { ...heard, status: "acknowledged", detail };
    return { ...heard, status: "failed", detail: `The game server refused. ${detail ?? "It gave no reason."}` };
  }
  if (sequence <= (command.acknowledgedIn ?? 0)) return null;
  const undone = leftUndone(command, occupant);
  if (undone === null) return { ...command, status: "confirmed" };
  if (now - (command.acknowledgedAt ?? 0) <= CONFIRM_WITHIN_MS) return null;
  return { ...command, status: "failed", detail: `The game server said that it was done, but ${undone}.` };
}

/** An open command once it has timed out, or `null` if it has not. */
export function afterSilence(command: Command, now: number): Command | null {
  if (command.status === "sent") {
    if (now <= command.expiresAt + ACKNOWLEDGEMENT_GRACE_MS) return null;
    return { ...command, status: "expired", detail: "The game server did not acknowledge it in time." };
  }
  if (now - (command.acknowledgedAt ?? 0) <= COMMAND_LIFETIME_MS) return null;
  return {
    ...command,
    status: "failed",
    detail: "The game server said that it was done, and then sent no report to show it.",
  };
}
