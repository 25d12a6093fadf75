// Why a report is out of order. One such report is the network's doing; a run of them is a fault of the host.
import type { Progress, Stamp } from "./order";

export const IGNORED_REASONS = ["late", "repeated", "two-servers", "same-boot-id"] as const;
export type IgnoredReason = (typeof IGNORED_REASONS)[number];

export const IGNORED_BECAUSE: Record<IgnoredReason, string> = {
  late: "A later report came first.",
  repeated: "This report came before.",
  "two-servers":
    "Two game servers are reporting with this key, and one of them is ignored. Register each, and give it its own key.",
  "same-boot-id":
    "The game server started its sequence again under the same bootId, so its reports are ignored. Make a new bootId at each start.",
};

/** Longer than a report stays on its way before the host gives up on it. */
const RUN_LASTS_MS = 3000;
const RUN_REPORTS = 3;
/** A pause after which ignored reports no longer belong together. */
const RUN_ENDS_MS = 30_000;

/** Ignored reports of one boot, each with a higher sequence than the one before. */
export interface IgnoredRun extends Stamp {
  count: number;
  startedAt: number;
  lastAt: number;
}

export function extendRun(run: IgnoredRun | undefined, { bootId, sequence }: Stamp, now: number): IgnoredRun {
  const follows = run?.bootId === bootId && sequence > run.sequence && now - run.lastAt <= RUN_ENDS_MS;
  return {
    bootId,
    sequence,
    count: follows ? run.count + 1 : 1,
    startedAt: follows ? run.startedAt : now,
    lastAt: now,
  };
}

export function whyIgnored(taken: Progress, run: IgnoredRun): IgnoredReason {
  const sameBoot = run.bootId === taken.bootId;
  if (sameBoot && run.sequence === taken.sequence) return "repeated";
  if (run.count < RUN_REPORTS || run.lastAt - run.startedAt < RUN_LASTS_MS) return "late";
  const otherGoesOn = taken.receivedAt > run.startedAt;
  return sameBoot && !otherGoesOn ? "same-boot-id" : "two-servers";
}
