import type { Seat } from "@/lib/vehicle/seats";

/** Worst first: those who cannot play, then those who keep others from playing, then what is merely wrong. */
export const FINDING_CODES = [
  "unavailable",
  "unsafe-position",
  "stuck-in-handoff",
  "unlisted-occupant",
  "exit-blocked",
  "ghost-occupant",
  "double-authority",
  "flag-mismatch",
  "off-seat",
  "access-lapsed",
] as const;
export type FindingCode = (typeof FINDING_CODES)[number];

export type Severity = "stuck" | "broken" | "notice";

export const SEVERITY: Record<FindingCode, Severity> = {
  unavailable: "stuck",
  "unsafe-position": "stuck",
  "stuck-in-handoff": "stuck",
  "unlisted-occupant": "stuck",
  "exit-blocked": "stuck",
  "ghost-occupant": "broken",
  "double-authority": "broken",
  "flag-mismatch": "broken",
  "off-seat": "broken",
  "access-lapsed": "notice",
};

/** Which of a finding's several causes it is. */
export const FINDING_CAUSES = [
  "disconnected",
  "no-pawn",
  "elsewhere",
  "no-vehicle",
  "no-ground",
  "blocked",
  "path-blocked",
  "overlapping",
  "below-ground",
  "entering",
  "exiting",
  "flag-set",
  "flag-clear",
] as const;
export type FindingCause = (typeof FINDING_CAUSES)[number];

export interface Finding {
  who: string;
  code: FindingCode;
  vehicle: string | null;
  seat: Seat | null;
  cause: FindingCause | null;
}

/** A finding that could be neither raised nor ruled out, for want of an optional fact. */
export interface Unknown {
  who: string;
  code: FindingCode;
}

export interface Diagnosis {
  /** Sorted by `who`, then `code`. */
  findings: Finding[];
  unknowns: Unknown[];
}
