import { isWaiting } from "@/lib/api/alert-events";
import type { HostUpdate, HostView, QueueItem } from "@/lib/api/contract/desk";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";

/** A fault that comes and goes is one notification. */
const SAME_PERSON_MS = 2 * 60_000;
const NAMED = 3;

export interface Arrived {
  host: HostView;
  /** Each person's worst finding. */
  people: [QueueItem, ...QueueItem[]];
}

/** Picks from the board's updates the people who have just come to need help. */
export class Newcomers {
  private readonly toldAt = new Map<string, number>();

  /** Simulated hosts count only where the desk shows no other. */
  take(hosts: HostView[], { hostId, queue }: HostUpdate, now: number): Arrived | null {
    const host = hosts.find(({ id }) => id === hostId);
    if (!host || (host.simulated && hosts.some(({ simulated }) => !simulated))) return null;
    for (const [key, at] of this.toldAt) if (now - at > SAME_PERSON_MS) this.toldAt.delete(key);

    const [first, ...others] = queue.put.filter((finding) => {
      const key = `${hostId} ${finding.character.id}`;
      const isOnTheBoard = host.queue.some(({ id, since }) => id === finding.id && since === finding.since);
      if (!isWaiting(finding) || isOnTheBoard || this.toldAt.has(key)) return false;
      this.toldAt.set(key, now);
      return true;
    });
    return first ? { host, people: [first, ...others] } : null;
  }
}

/** The tag makes several open desks show one notification. */
export function noticeOf({ host, people }: Arrived): { title: string; body: string; tag: string } {
  const [{ character, since }] = people;
  const who = people.length === 1 ? `${character.name} needs` : `${people.length} people need`;
  const lines = people
    .slice(0, NAMED)
    .map(({ character, code }) => (people.length === 1 ? "" : `${character.name}: `) + FINDING_TITLES[code]);
  return {
    title: `${host.simulated ? "Simulated: " : ""}${who} help on ${host.name}`,
    body: lines.join("\n"),
    tag: `${host.id} ${character.id} ${since}`,
  };
}
