import { admits, LEVELS, satisfies, type Level } from "./levels";

/** Holds from `from` up to, but not at, `to`. Times are milliseconds. */
export interface Interval {
  from: number;
  to: number | null;
  closedBy?: Closing | null;
}

/** The change that closed an interval. */
export interface Closing {
  actor: string;
  reason: string;
  /** What it removed, if it was a removal. */
  removed: "character" | "vehicle" | "group" | null;
}

/** A time for which the character or the vehicle was out of the fleet. */
export interface Removal extends Interval {
  of: "character" | "vehicle";
  actor: string;
  reason: string;
}

export interface GroupRef {
  id: string;
  name: string;
}

export type GrantEnding = "revoked" | "replaced" | "transferred" | "removed";

export interface GrantFact extends Interval {
  id: number;
  level: Level;
  /** Null for a grant to the character itself. */
  group: GroupRef | null;
  expiresAt: number | null;
  givenBy: string;
  reason: string;
  ending: GrantEnding | null;
  endedBy: string | null;
}

/** All that was ever recorded between one character and one vehicle, with the vehicle's grants to groups. */
export interface AccessFacts {
  /** `since` is before `from` where an undo brought an ownership back. */
  ownerships: (Interval & { since?: number })[];
  grants: GrantFact[];
  memberships: (Interval & { groupId: string })[];
  removals?: Removal[];
}

export type Basis = { type: "owner"; since: number } | { type: "grant" | "group"; grant: GrantFact };

export type NearMiss =
  | { type: "out-of-fleet"; removal: Removal }
  | { type: "former-owner"; at: number; closedBy?: Closing | null }
  | { type: "left-group"; grant: GrantFact; at: number; closedBy?: Closing | null }
  | { type: "expired" | GrantEnding | "not-yet"; grant: GrantFact; at: number }
  | { type: "too-low" | "not-member"; grant: GrantFact };

export interface Decision {
  allowed: boolean;
  heldLevel: Level | null;
  decidedBy: Basis | null;
  /** What almost gave the level, most telling first. */
  nearMisses: NearMiss[];
}

const holds = ({ from, to }: Interval, at: number): boolean => from <= at && at < (to ?? Infinity);
const endOf = (grant: GrantFact): number => Math.min(grant.to ?? Infinity, grant.expiresAt ?? Infinity);
const inForce = (grant: GrantFact, at: number): boolean => grant.from <= at && at < endOf(grant);

export function decide(facts: AccessFacts, level: Level, at: number): Decision {
  const ownership = facts.ownerships.find((interval) => holds(interval, at));
  const held = facts.grants.filter((grant) => inForce(grant, at) && reaches(facts, grant, at)).sort(strongestFirst);
  const [best] = held;
  const allowed = admits(ownership !== undefined, best?.level, level);
  return {
    allowed,
    heldLevel: ownership ? "Drive" : (best?.level ?? null),
    decidedBy: ownership
      ? { type: "owner", since: ownership.since ?? ownership.from }
      : allowed
        ? { type: best!.group ? "group" : "grant", grant: best! }
        : null,
    nearMisses: allowed ? [] : nearMisses(facts, held, level, at),
  };
}

function membershipsFor(facts: AccessFacts, grant: GrantFact): Interval[] {
  return facts.memberships.filter(({ groupId }) => groupId === grant.group?.id);
}

function reaches(facts: AccessFacts, grant: GrantFact, at: number): boolean {
  return !grant.group || membershipsFor(facts, grant).some((interval) => holds(interval, at));
}

/** The highest level, then the one that lasts longest, then the character's own. */
function strongestFirst(a: GrantFact, b: GrantFact): number {
  return (
    LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level) ||
    (b.expiresAt ?? Number.MAX_VALUE) - (a.expiresAt ?? Number.MAX_VALUE) ||
    Number(a.group !== null) - Number(b.group !== null)
  );
}

function nearMisses(facts: AccessFacts, held: GrantFact[], level: Level, at: number): NearMiss[] {
  const misses = nearestOfEachKind(facts.grants, at).flatMap((grant) => {
    const miss = whyNot(facts, grant, at);
    // The reason for taking a lower level away also speaks against giving a higher one.
    const isTelling = satisfies(grant.level, level) || (miss?.type === "revoked" && grant.closedBy?.reason);
    return miss && isTelling ? [miss] : [];
  });
  const sale = lastEnded(facts.ownerships, at);
  if (sale) misses.push({ type: "former-owner", ...sale });

  const isPast = (miss: NearMiss): miss is Extract<NearMiss, { at: number }> => "at" in miss && miss.at <= at;
  return [
    ...removalsAt(facts, at).map((removal): NearMiss => ({ type: "out-of-fleet", removal })),
    ...misses.filter(isPast).sort((a, b) => b.at - a.at),
    ...held.map((grant): NearMiss => ({ type: "too-low", grant })),
    ...misses.filter((miss) => !isPast(miss)),
  ];
}

/** Every edit of a grant is a new row. Of each grantee and level, only the row nearest the moment is worth telling. */
function nearestOfEachKind(grants: GrantFact[], at: number): GrantFact[] {
  const nearest = new Map<string, GrantFact>();
  for (const grant of grants.toSorted((a, b) => a.from - b.from)) {
    const kind = `${grant.level} ${grant.group?.id ?? ""}`;
    if (grant.from <= at || !nearest.has(kind)) nearest.set(kind, grant);
  }
  return [...nearest.values()];
}

export function removalsAt({ removals = [] }: AccessFacts, at: number): Removal[] {
  return removals.filter((removal) => holds(removal, at));
}

function lastEnded(intervals: Interval[], at: number): { at: number; closedBy?: Closing | null } | undefined {
  const ends = intervals.flatMap(({ to, closedBy }) => (to !== null && to <= at ? [{ at: to, closedBy }] : []));
  return ends.sort((a, b) => b.at - a.at)[0];
}

/** Null for a grant to a group that never concerned the character. */
function whyNot(facts: AccessFacts, grant: GrantFact, at: number): NearMiss | null {
  if (grant.from > at) return reaches(facts, grant, grant.from) ? { type: "not-yet", grant, at: grant.from } : null;

  const end = endOf(grant);
  if (end <= at && reaches(facts, grant, end - 1))
    return { type: end === grant.expiresAt ? "expired" : grant.ending!, grant, at: end };

  const left = lastEnded(membershipsFor(facts, grant), at);
  if (end <= at) return left && left.at > grant.from ? { type: "left-group", grant, ...left } : null;
  return left ? { type: "left-group", grant, ...left } : { type: "not-member", grant };
}
