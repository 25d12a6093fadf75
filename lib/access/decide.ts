import { admits, LEVELS, satisfies, type Level } from "./levels";

/** Holds from `from` up to, but not at, `to`. Times are milliseconds. */
export interface Interval {
  from: number;
  to: number | null;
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
  ownerships: Interval[];
  grants: GrantFact[];
  memberships: (Interval & { groupId: string })[];
}

export type Basis = { type: "owner"; since: number } | { type: "grant" | "group"; grant: GrantFact };

export type NearMiss =
  | { type: "former-owner"; at: number }
  | { type: "expired" | GrantEnding | "left-group" | "not-yet"; grant: GrantFact; at: number }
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
      ? { type: "owner", since: ownership.from }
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
  const enough = facts.grants.filter((grant) => satisfies(grant.level, level));
  const misses = nearestOfEachKind(enough, at).flatMap((grant) => whyNot(facts, grant, at) ?? []);
  const soldAt = latestEnd(facts.ownerships, at);
  if (soldAt !== null) misses.push({ type: "former-owner", at: soldAt });

  const isPast = (miss: NearMiss): miss is Extract<NearMiss, { at: number }> => "at" in miss && miss.at <= at;
  return [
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

function latestEnd(intervals: Interval[], at: number): number | null {
  const ends = intervals.flatMap(({ to }) => (to !== null && to <= at ? [to] : []));
  return ends.length > 0 ? Math.max(...ends) : null;
}

/** Null for a grant to a group that never concerned the character. */
function whyNot(facts: AccessFacts, grant: GrantFact, at: number): NearMiss | null {
  if (grant.from > at) return reaches(facts, grant, grant.from) ? { type: "not-yet", grant, at: grant.from } : null;

  const end = endOf(grant);
  if (end <= at && reaches(facts, grant, end - 1))
    return { type: end === grant.expiresAt ? "expired" : grant.ending!, grant, at: end };

  const leftAt = latestEnd(membershipsFor(facts, grant), at);
  if (end <= at) return leftAt !== null && leftAt > grant.from ? { type: "left-group", grant, at: leftAt } : null;
  return leftAt === null ? { type: "not-member", grant } : { type: "left-group", grant, at: leftAt };
}
