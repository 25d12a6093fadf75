import { applyDelta, diffReports, type ReportDelta } from "@/lib/protocol/delta";
import type { Report, ReportedCharacter } from "@/lib/protocol/report";

/** docs/support.md states the same figures. */
export const RECORDING_LIMITS = {
  beforeMs: 60_000,
  afterMs: 10_000,
  /** What came this near the character is recorded, the nearest first. */
  radius: 900,
  vehicles: 8,
  bystanders: 12,
  /** Of all recordings together. Simulated hosts have an allowance of their own. */
  megabytes: { real: 100, simulated: 10 },
} as const;

/** The part of one report that was near a character. `at` is in milliseconds from the start of their finding. */
export interface Frame {
  at: number;
  report: Report;
}

/** Each frame as what changed since the one before. */
export type PackedFrames = [at: number, delta: ReportDelta][];

const NOTHING: Report = { vehicles: [], characters: [] };

/** Instances do not share a clock, so the report that began a finding may seem a little older than it. */
const CLOCK_SLACK_MS = 100;

export function packFrames(frames: Frame[]): PackedFrames {
  return frames.map(({ at, report }, index) => [at, diffReports(frames[index - 1]?.report ?? NOTHING, report)]);
}

export function unpackFrames(packed: PackedFrames): Frame[] {
  let report = NOTHING;
  return packed.map(([at, delta]) => ({ at, report: (report = applyDelta(report, delta)) }));
}

/** The frame in which the finding first showed. */
export function faultFrame(frames: Frame[]): Frame {
  return frames.find(({ at }) => at >= -CLOCK_SLACK_MS) ?? frames.at(-1)!;
}

export function characterIn({ report }: Frame, who: string): ReportedCharacter | undefined {
  return report.characters.find(({ id }) => id === who);
}
