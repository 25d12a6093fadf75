// What a rule does about one finding now.
import { same } from "@/lib/protocol/delta";
import { attachedSeat, type Occupant } from "@/lib/protocol/occupants";
import type { HeldSeat } from "@/lib/protocol/report";
import type { Finding } from "./findings";
import { dueAt, isOverLimit, remedyOf, type Rule, type RuleSetback } from "./rules";
import type { Standstill } from "./standstill";

const STANDING_AFTER_MS = 3000;

/** An earlier command for the same character. It was a rescue unless it has a seat. */
export interface Attempt {
  seat: HeldSeat | null;
  sentAt: number;
  isOpen: boolean;
  isByRule: boolean;
}

export interface Situation {
  finding: Finding & { since: number };
  occupant: Occupant;
  attempts: Attempt[];
  /** When the character's open calls came. */
  calls: number[];
  standstill: Standstill | undefined;
  /** When the latest report came. Time in which the host was silent shows nothing. */
  reportedAt: number;
}

export type Verdict = "send" | "wait" | RuleSetback;

/** The seat that a rule frees, if it frees one. Of two in one vehicle, it takes the report to say which is the empty one. */
export function seatToFree({ code, vehicle }: Finding, occupant: Occupant): HeldSeat | undefined {
  if (remedyOf(code)?.command !== "free-seat") return undefined;
  const { pawn } = occupant.character;
  if (pawn?.parent === vehicle && !pawn.seat) return undefined;
  return occupant.seats.find((held) => held.vehicle === vehicle && held !== attachedSeat(occupant));
}

export function decide(rule: Rule, situation: Situation): Verdict {
  const { finding, occupant, attempts, calls, reportedAt } = situation;
  if (attempts.some(({ isOpen }) => isOpen)) return "wait";

  // One try for each finding: what did not help once is for a person to look at.
  const seat = seatToFree(finding, occupant);
  const tried = attempts.filter((it) => it.sentAt >= finding.since && (!it.seat || same(it.seat, seat)));
  if (tried.length > 0) return tried.some(({ isByRule }) => isByRule) ? "failed" : "wait";

  const since = countsFrom(situation);
  const due = since === null ? null : dueAt(rule, since, calls);
  if (due === null || due > reportedAt) return "wait";

  const alike = attempts.filter((it) => it.isByRule && !it.seat === !seat).map(({ sentAt }) => sentAt);
  return isOverLimit(alike, reportedAt) ? "limit" : "send";
}

/** When the wait began, or null while a command would do harm. */
function countsFrom({ finding, occupant, standstill, reportedAt }: Situation): number | null {
  const remedy = remedyOf(finding.code);
  if (!remedy) return null;
  if (remedy.command === "free-seat") return seatToFree(finding, occupant) ? finding.since : null;
  // What becomes of a body is the game's business, unless the admin has chosen the rule for just that.
  const { condition = "conscious" } = occupant.character;
  if (condition !== "conscious" && finding.code !== "incapacitated-occupant") return null;
  if (!remedy.vehicle || !standstill) return finding.since;
  if (reportedAt - standstill.since < STANDING_AFTER_MS) return null;
  if (remedy.vehicle === "never-moved" && !standstill.wasRefusedHere) return null;
  return Math.max(finding.since, standstill.since);
}
