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

export interface OwnershipFact extends Interval {
  /** Before `from` where an undo brought the ownership back. */
  since?: number;
  /** Absent where the character itself is the owner. */
  group?: GroupRef | null;
}

export interface ImpoundFact extends Interval {
  since: number;
  impoundedBy: string;
  reason: string;
}

/** All that was ever recorded between one character and one vehicle, with all that groups have had of the vehicle. */
export interface AccessFacts {
  ownerships: OwnershipFact[];
  impounds?: ImpoundFact[];
  grants: GrantFact[];
  memberships: (Interval & { groupId: string })[];
  removals?: Removal[];
}

export type Basis =
  | { type: "owner"; since: number }
  | { type: "owning-group"; group: GroupRef; since: number }
  | { type: "grant" | "group"; grant: GrantFact };

export type NearMiss =
  | { type: "out-of-fleet"; removal: Removal }
  | { type: "impounded"; impound: ImpoundFact; suspends: Basis | null }
  | { type: "former-owner"; group?: GroupRef | null; at: number; closedBy?: Closing | null }
  | { type: "left-owning-group"; group: GroupRef; at: number; closedBy?: Closing | null }
  | { type: "not-in-owning-group"; group: GroupRef }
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
  const ifReleased = decideByRights(facts, level, at);
  const impound = facts.impounds?.find((interval) => holds(interval, at));
  if (!impound) return ifReleased;
  const impounded: NearMiss = { type: "impounded", impound, suspends: ifReleased.decidedBy };
  return { allowed: false, heldLevel: null, decidedBy: null, nearMisses: [impounded, ...ifReleased.nearMisses] };
}

/** What ownership and grants give, impounds aside. */
function decideByRights(facts: AccessFacts, level: Level, at: number): Decision {
  const ownership = facts.ownerships.find((interval) => holds(interval, at) && reaches(facts, interval, at));
  const held = facts.grants.filter((grant) => inForce(grant, at) && reaches(facts, grant, at)).sort(strongestFirst);
  const [best] = held;
  const allowed = admits(ownership !== undefined, best?.level, level);
  return {
    allowed,
    heldLevel: ownership ? "Drive" : (best?.level ?? null),
    decidedBy: ownership
      ? basisOf(ownership)
      : allowed
        ? { type: best!.group ? "group" : "grant", grant: best! }
        : null,
    nearMisses: allowed ? [] : nearMisses(facts, held, level, at),
  };
}

function basisOf({ group, from, since = from }: OwnershipFact): Basis {
  return group ? { type: "owning-group", group, since } : { type: "owner", since };
}

function membershipsFor(facts: AccessFacts, { group }: GrantFact | OwnershipFact): Interval[] {
  return facts.memberships.filter(({ groupId }) => groupId === group?.id);
}

function reaches(facts: AccessFacts, right: GrantFact | OwnershipFact, at: number): boolean {
  return !right.group || membershipsFor(facts, right).some((interval) => holds(interval, at));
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
  misses.push(...ownershipMisses(facts, at));

  const isPast = (miss: NearMiss): miss is Extract<NearMiss, { at: number }> => "at" in miss && miss.at <= at;
  return [
    ...removalsAt(facts, at).map((removal): NearMiss => ({ type: "out-of-fleet", removal })),
    ...misses.filter(isPast).sort((a, b) => b.at - a.at),
    ...held.map((grant): NearMiss => ({ type: "too-low", grant })),
    ...misses.filter((miss) => !isPast(miss)),
  ];
}

/** The last ownership that the character had a part in, and a group that owns the vehicle without them. */
function ownershipMisses(facts: AccessFacts, at: number): NearMiss[] {
  const misses: NearMiss[] = [];
  const [former] = facts.ownerships
    .filter((ownership) => ownership.to !== null && ownership.to <= at && reaches(facts, ownership, ownership.to - 1))
    .sort((a, b) => b.to! - a.to!);
  const present = facts.ownerships.find((ownership) => holds(ownership, at));
  // A group that has the vehicle back is not its former owner.
  if (former && (!former.group || former.group.id !== present?.group?.id))
    misses.push({ type: "former-owner", group: former.group, at: former.to!, closedBy: former.closedBy });
  if (present?.group) {
    const { group, from, since = from } = present;
    const left = lastEnded(membershipsFor(facts, present), at);
    misses.push(
      left && left.at > since ? { type: "left-owning-group", group, ...left } : { type: "not-in-owning-group", group },
    );
  }
  return misses;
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
