import type { Occupant } from "./occupants";
import type { HeldSeat } from "./report";

export const COMMAND_KINDS = ["rescue", "free-seat"] as const;
export type CommandKind = (typeof COMMAND_KINDS)[number];

export const COMMAND_STATUSES = [
  "sent",
  "acknowledged",
  "confirmed",
  "failed",
  "expired",
  // The host says that it is done, and its reports cannot show it.
  "unconfirmed",
  // The player disconnected before a report showed it.
  "left",
  // The host lost its key, or was removed, before it answered.
  "cancelled",
] as const;
export type CommandStatus = (typeof COMMAND_STATUSES)[number];

export const COMMAND_LIFETIME_MS = 60_000;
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
