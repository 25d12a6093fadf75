import type { Basis, Closing, Decision, GrantFact, GroupRef, NearMiss } from "./decide";
import type { Level } from "./levels";

export interface Wording {
  character: string;
  vehicle: string;
  /** Whether the question is about a moment gone by. */
  past: boolean;
  time: (at: number) => string;
}

const VERBS: Record<Level, string> = { Use: "use", Passenger: "ride in", Drive: "drive" };

export function timeIn(timeZone: string, timeStyle: "short" | "medium" = "short"): (at: number | Date) => string {
  const format = new Intl.DateTimeFormat("en-GB", { timeZone, dateStyle: "medium", timeStyle });
  return (at) => format.format(at) + (timeZone === "UTC" ? " UTC" : "");
}

export function describeVerdict(
  { allowed, heldLevel }: Pick<Decision, "allowed" | "heldLevel">,
  level: Level,
  { character, vehicle, past }: Omit<Wording, "time">,
): string {
  const can = past ? "could" : "can";
  if (allowed) return `${character} ${can} ${VERBS[level]} ${vehicle}.`;
  return heldLevel
    ? `${character} ${can} ${VERBS[heldLevel]} ${vehicle} but not ${VERBS[level]} it.`
    : `${character} ${past ? "could not" : "cannot"} ${VERBS[level]} ${vehicle}.`;
}

/** The verdict, and the one thing that best explains it. */
export function describeDecision(decision: Decision, level: Level, words: Wording): string {
  const { allowed, decidedBy, nearMisses } = decision;
  const { past } = words;
  const verdict = describeVerdict(decision, level, words);
  if (allowed) return `${verdict} ${describeBasis(decidedBy!, words)}`;
  const [nearest] = nearMisses;
  return `${verdict} ${nearest ? describeNearMiss(nearest, words) : past ? "They did not own it and had no grant." : "They do not own it and have no grant."}`;
}

function named({ level, group }: GrantFact): string {
  return group ? `The ${level} grant of ${group.name}` : `Their ${level} grant`;
}

export function describeBasis(basis: Basis, { past, time }: Wording): string {
  if (basis.type === "owner") return `They ${past ? "had" : "have"} owned it since ${time(basis.since)}.`;
  if (basis.type === "owning-group")
    return `They ${past ? "were" : "are"} in ${basis.group.name}, which ${past ? "had" : "has"} owned it since ${time(basis.since)}.`;
  const { level, group, givenBy, expiresAt, reason } = basis.grant;
  const has = past ? "had" : group ? "has" : "have";
  const holder = group ? `They ${past ? "were" : "are"} in ${group.name}, which` : "They";
  return `${holder} ${has} a ${level} grant from ${givenBy}, ${expiresAt === null ? "with no end" : `until ${time(expiresAt)}`}${reason ? ` (${reason})` : ""}.`;
}

const because = (cause?: { reason: string } | null): string => (cause?.reason ? ` (${cause.reason})` : "");

function leaving(
  { name }: GroupRef,
  { at, closedBy }: { at: number; closedBy?: Closing | null },
  { time }: Wording,
): string {
  return `They ${closedBy ? `were taken out of ${name} by ${closedBy.actor}` : `left ${name}`} on ${time(at)}${because(closedBy)}`;
}

export function describeNearMiss(miss: NearMiss, words: Wording): string {
  const { past, time } = words;
  if (miss.type === "out-of-fleet") {
    const { of, actor, from } = miss.removal;
    return `${words[of]} was removed from the fleet by ${actor} on ${time(from)}${because(miss.removal)}.`;
  }
  if (miss.type === "impounded") {
    const { impound, suspends } = miss;
    const rest = suspends
      ? `Their access ${past ? "was" : "is"} suspended until its release.`
      : `It ${past ? "admitted" : "admits"} nobody.`;
    return `It was impounded by ${impound.impoundedBy} on ${time(impound.since)}${because(impound)}. ${rest}`;
  }
  if (miss.type === "left-owning-group")
    return `${leaving(miss.group, miss, words)}, and that group ${past ? "owned" : "owns"} it.`;
  if (miss.type === "not-in-owning-group")
    return `${miss.group.name} ${past ? "owned" : "owns"} it, but they ${past ? "were" : "are"} not a member.`;
  if (miss.type === "former-owner") {
    const { group, at, closedBy } = miss;
    const deed = closedBy?.removed ? `removed the ${closedBy.removed}` : "changed its owner";
    const cause = closedBy ? `, when ${closedBy.actor} ${deed}${because(closedBy)}` : "";
    return `${group ? `They were in ${group.name}, which` : "They"} owned it until ${time(at)}${cause}.`;
  }
  const { grant } = miss;
  const { closedBy } = grant;
  switch (miss.type) {
    case "too-low":
      return `${named(grant)} ${past ? "was" : "is"} too low.`;
    case "expired":
      return `${named(grant)} ended on ${time(miss.at)}.`;
    case "revoked":
      return `${named(grant)} was revoked by ${grant.endedBy} on ${time(miss.at)}${because(closedBy)}.`;
    case "replaced":
      return `${named(grant)} was changed by ${grant.endedBy} on ${time(miss.at)}${because(closedBy)}.`;
    case "transferred":
      return `${named(grant)} ended when ${closedBy?.removed ? "the vehicle's owner was removed" : "the vehicle changed owner"} on ${time(miss.at)}${because(closedBy)}.`;
    case "removed":
      return `${named(grant)} ended with ${closedBy?.removed ? `the ${closedBy.removed}'s` : "a"} removal by ${grant.endedBy} on ${time(miss.at)}${because(closedBy)}.`;
    case "not-yet":
      return `${named(grant)} began only on ${time(miss.at)}.`;
    case "left-group":
      return `${leaving(grant.group!, miss, words)}, and so lost its ${grant.level} grant.`;
    case "not-member":
      return `${grant.group!.name} ${past ? "had" : "has"} a ${grant.level} grant, but they ${past ? "were" : "are"} not a member.`;
  }
}
