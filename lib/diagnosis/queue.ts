import { FINDING_CODES, type Diagnosis, type Finding, type FindingCode } from "./findings";
import type { RuleSetback } from "./rules";
import type { Report } from "@/lib/protocol/report";

/** A finding in fewer reports in a row than this is a blip. */
export const SIGHTINGS_TO_RAISE = 3;
/** A driver who was refused this long ago, and has not tried again, has most likely driven on. */
const BLOCKED_EXIT_LIFETIME_MS = 120_000;

/** A fault that comes back within this time is the same episode, with one record and its first start. */
export const SAME_EPISODE_MS = 30_000;
/** One that has come back before stays queued through a gap this long, or it would flicker. */
const FLAP_MS = 3000;

/** These need the fleet's data, which may be a moment behind a report. That is no reason to end them. */
export const FROM_THE_FLEET: readonly FindingCode[] = ["access-lapsed", "off-seat"];

/** A finding followed from report to report. */
export interface TrackedFinding extends Finding {
  /** Unique among one host's findings at one time. */
  id: string;
  since: number;
  /** Counts up to `SIGHTINGS_TO_RAISE`, and stays there. */
  sightings: number;
  agedOut: boolean;
  /** When it stopped showing, after having been raised. Once ended it is kept with no sightings, in case it comes back. */
  goneAt?: number;
  /** It has ended and come back. */
  flaps?: boolean;
  setback?: RuleSetback;
}

export interface Tracking {
  tracked: TrackedFinding[];
  /** Also those that had ended and are back, which have `flaps`. */
  raised: TrackedFinding[];
  ended: TrackedFinding[];
}

export function keyOf({ code, who }: Pick<Finding, "code" | "who">): string {
  return `${code} ${who}`;
}

export function isRaised(finding: TrackedFinding): boolean {
  return finding.sightings >= SIGHTINGS_TO_RAISE;
}

export function isQueued(finding: TrackedFinding): boolean {
  return isRaised(finding) && !finding.agedOut;
}

function hasAgedOut(finding: Finding, report: Report, seenForMs: number): boolean {
  if (finding.code !== "exit-blocked") return false;
  const refusedAt = report.characters.find(({ id }) => id === finding.who)?.exitRefusal?.at;
  const age = report.time === undefined || refusedAt === undefined ? seenForMs : (report.time - refusedAt) * 1000;
  return age > BLOCKED_EXIT_LIFETIME_MS;
}

/** Whether the latest report shows it, or it is queued all the same. */
export function isPresent(finding: TrackedFinding): boolean {
  return finding.sightings > 0;
}

function hasEnded(finding: TrackedFinding): boolean {
  return finding.goneAt !== undefined && !isRaised(finding);
}

/** Carries the findings of earlier reports on to the next. */
export function trackFindings(before: TrackedFinding[], diagnosis: Diagnosis, report: Report, now: number): Tracking {
  const remembered = before.filter((old) => !hasEnded(old) || now - old.goneAt! <= SAME_EPISODE_MS);
  const unseen = new Map(remembered.map((finding) => [finding.id, finding]));
  const tracking: Tracking = { tracked: [], raised: [], ended: [] };
  for (const finding of diagnosis.findings) {
    const id = keyOf(finding);
    let old = unseen.get(id);
    unseen.delete(id);
    // The same fault in another vehicle is another episode.
    if (old && hasEnded(old) && finding.vehicle !== null && finding.vehicle !== old.vehicle) old = undefined;
    const since = old?.since ?? now;
    const sightings = Math.min((old?.sightings ?? 0) + 1, SIGHTINGS_TO_RAISE);
    const vehicle = finding.vehicle ?? old?.vehicle ?? null;
    const agedOut = hasAgedOut(finding, report, now - since);
    const next: TrackedFinding = { ...finding, vehicle, id, since, sightings, agedOut };
    const isBack = old !== undefined && hasEnded(old);
    if (old?.flaps || (isBack && isRaised(next))) next.flaps = true;
    if (isBack && !isRaised(next)) next.goneAt = old!.goneAt;
    tracking.tracked.push(next);
    if (isRaised(next) && !(old && isRaised(old))) tracking.raised.push(next);
  }
  for (const old of unseen.values()) {
    const undecided =
      FROM_THE_FLEET.includes(old.code) &&
      diagnosis.unknowns.some(({ who, code }) => who === old.who && code === old.code);
    const gone = { ...old, goneAt: old.goneAt ?? now };
    if (undecided) tracking.tracked.push(old);
    else if (isRaised(old) && old.flaps && now - gone.goneAt < FLAP_MS) tracking.tracked.push(gone);
    else if (isRaised(old) || hasEnded(old)) {
      if (isRaised(old)) tracking.ended.push(gone);
      tracking.tracked.push({ ...gone, sightings: 0 });
    }
  }
  return tracking;
}

type Ranked = Pick<TrackedFinding, "code" | "since">;

/** Worst first, and among equals the oldest. */
export function byUrgency(a: Ranked, b: Ranked): number {
  return FINDING_CODES.indexOf(a.code) - FINDING_CODES.indexOf(b.code) || a.since - b.since;
}
