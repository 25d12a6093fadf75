// When a finding is mended without staff. The rules that run and their preview both ask here.
import type { CommandKind } from "@/lib/protocol/commands";
import type { FindingCode } from "./findings";
import { FINDING_TITLES } from "./wording";

export const RULE_MODES = ["staff", "asked", "after"] as const;
export type RuleMode = (typeof RULE_MODES)[number];

export interface Rule {
  code: FindingCode;
  mode: RuleMode;
  /** The wait of `after`, and otherwise null. */
  seconds: number | null;
}

export const RULE_LIMITS = {
  longestWaitSeconds: 3600,
  /** Of each kind of command, for one character on one host. */
  attemptsPerHour: 3,
  /** A player may call before a finding is raised. An older call was about something else. */
  callLeadMs: 15_000,
  /** Shorter than staff's, so that a host which comes back from a break moves nobody for what is long over. */
  commandLifetimeMs: 10_000,
} as const;

export const HOUR_MS = 3_600_000;
export const WEEK_MS = 7 * 24 * HOUR_MS;

export interface Remedy {
  command: CommandKind;
  /** For findings that leave a player able to drive. `never-moved` is since the exit was refused. */
  vehicle?: "standing" | "never-moved";
  /** What an admin should weigh before switching it on. */
  caution?: string;
}

const JUMPED = "A player who knows a hole in the map can jump through it, and be put at the spawn point.";
const WEDGED = "A player can have a friend block them in, and be put at the spawn point.";
const SEAT_ALONE = "Only a player who is still connected can ask.";

/** What a rule does about each finding, or why there can be none. */
const REMEDIES: Record<FindingCode, Remedy | string> = {
  "impossible-position": { command: "rescue", caution: JUMPED },
  falling: { command: "rescue", caution: JUMPED },
  unavailable: { command: "rescue" },
  "missing-pawn": { command: "rescue", caution: "It gives a pawn to anyone who is kept without one, as in a menu." },
  "unsafe-position": { command: "rescue", caution: WEDGED },
  "under-vehicle": { command: "rescue", caution: WEDGED },
  "overlapping-players": { command: "rescue", caution: WEDGED },
  "stuck-in-handoff": { command: "rescue" },
  "unlisted-occupant": { command: "rescue" },
  "exit-blocked": {
    command: "rescue",
    vehicle: "never-moved",
    caution:
      "A driver who is boxed in, by the police too, is put on the nearest clear spot, or else at the spawn point.",
  },
  "called-for-help": "A call alone moves nobody, or it would be a way out of a chase.",
  "ghost-occupant": { command: "free-seat", caution: SEAT_ALONE },
  "both-seats": { command: "free-seat", caution: "It acts only where the game server reports which seat they are in." },
  "incapacitated-occupant": {
    command: "rescue",
    vehicle: "standing",
    caution: "It also takes a patient out of a parked ambulance, and a captive out of a parked car.",
  },
  "duplicate-vehicle": "No rescue mends it: one of the two vehicles must be removed in the game.",
  "double-authority": {
    command: "rescue",
    vehicle: "standing",
    caution: "Where the game has this fault, every driver has it, and is put out whenever they stop.",
  },
  "flag-mismatch": { command: "rescue", vehicle: "standing" },
  "off-seat": {
    command: "rescue",
    vehicle: "standing",
    caution: "If the game's offsets differ from the layout, everyone in that model is put out when they stop.",
  },
  "access-lapsed": "They are not stuck, and a player can bring it about by handing back a key.",
};

export function remedyOf(code: FindingCode): Remedy | undefined {
  const remedy = REMEDIES[code];
  return typeof remedy === "string" ? undefined : remedy;
}

/** Why a finding is always left to staff. */
export function whyNoRule(code: FindingCode): string | undefined {
  const remedy = REMEDIES[code];
  return typeof remedy === "string" ? remedy : undefined;
}

/** Such as "rescue after 30 s". */
export function choiceText({ code, mode, seconds }: Rule): string {
  if (mode === "staff") return "leave it to staff";
  const verb = remedyOf(code)?.command === "free-seat" ? "free the seat" : "rescue";
  return mode === "asked" ? `${verb} when the player asks` : `${verb} after ${seconds} s`;
}

/** How the audit log names a rule. */
export function ruleName(rule: Rule): string {
  return `“${FINDING_TITLES[rule.code]}: ${choiceText(rule)}”`;
}

/** When a rule acts on a finding that began at `since`, if it lasts. `calls` are when its player called, oldest first. */
export function dueAt({ mode, seconds }: Rule, since: number, calls: number[]): number | null {
  if (mode === "after") return since + seconds! * 1000;
  const call = mode === "asked" ? calls.find((at) => at >= since - RULE_LIMITS.callLeadMs) : undefined;
  return call === undefined ? null : Math.max(since, call);
}

/** `attempts` are when rules sent this kind of command for the character. */
export function isOverLimit(attempts: number[], now: number): boolean {
  return attempts.filter((at) => at > now - HOUR_MS).length >= RULE_LIMITS.attemptsPerHour;
}

/** Why a finding that has a rule waits for staff all the same. */
export const RULE_SETBACKS = ["failed", "limit"] as const;
export type RuleSetback = (typeof RULE_SETBACKS)[number];
