import type { Seat } from "@/lib/vehicle/seats";

/** Worst first: those who cannot play, then those who keep others from playing, then what is merely wrong. */
export const FINDING_CODES = [
  "impossible-position",
  "falling",
  "unavailable",
  "missing-pawn",
  "unsafe-position",
  "under-vehicle",
  "overlapping-players",
  "stuck-in-handoff",
  "unlisted-occupant",
  "exit-blocked",
  "called-for-help",
  "ghost-occupant",
  "both-seats",
  "incapacitated-occupant",
  "duplicate-vehicle",
  "double-authority",
  "flag-mismatch",
  "off-seat",
  "access-lapsed",
] as const;
export type FindingCode = (typeof FINDING_CODES)[number];

/** The one finding that is the player's word, and no evidence. It lasts as long as their call is open. */
export const CALLED = "called-for-help" satisfies FindingCode;

/** Inferred from a run of reports, where the others are read from one. Their titles begin with "Likely". */
export const INFERRED_CODES = ["falling", "missing-pawn", "under-vehicle", "overlapping-players"] as const;
export type InferredCode = (typeof INFERRED_CODES)[number];

export function isLikely(code: FindingCode): code is InferredCode {
  return (INFERRED_CODES as readonly FindingCode[]).includes(code);
}

/** The findings that an exit point can cause, when they name a vehicle. */
export const EXIT_FAULTS: readonly FindingCode[] = [
  "falling",
  "unsafe-position",
  "under-vehicle",
  "overlapping-players",
  "exit-blocked",
];

export type Severity = "stuck" | "broken" | "notice";

export const SEVERITY: Record<FindingCode, Severity> = {
  "impossible-position": "stuck",
  falling: "stuck",
  unavailable: "stuck",
  "missing-pawn": "stuck",
  "unsafe-position": "stuck",
  "under-vehicle": "stuck",
  "overlapping-players": "stuck",
  "stuck-in-handoff": "stuck",
  "unlisted-occupant": "stuck",
  "exit-blocked": "stuck",
  "called-for-help": "broken",
  "ghost-occupant": "broken",
  "both-seats": "broken",
  "incapacitated-occupant": "broken",
  "duplicate-vehicle": "broken",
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
  "after-exit",
  "overturned",
  "in-vehicle",
  "never-spawned",
  "dead",
  "unconscious",
] as const;
export type FindingCause = (typeof FINDING_CAUSES)[number];

export interface Finding {
  who: string;
  code: FindingCode;
  vehicle: string | null;
  seat: Seat | null;
  cause: FindingCause | null;
  /** What a player who called for help wrote. */
  words?: string;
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
