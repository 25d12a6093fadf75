import type { Occupant } from "@/lib/protocol/occupants";
import type { ReportedCharacter } from "@/lib/protocol/report";
import { eventsBetween, type TimelineEntry } from "@/lib/diagnosis/timeline";

const ENTRIES_EACH = 30;
const CHARACTERS = 1024;

export type Identity = Pick<ReportedCharacter, "name" | "steamId">;

/** The latest changes of each character on one host, and who those were that it no longer lists. */
export class Timelines {
  /** In the order of their latest change, so that the first is the one to forget. */
  private readonly entries = new Map<string, TimelineEntry[]>();
  private readonly departed = new Map<string, Identity>();

  lastKnownAs(who: string): Identity | undefined {
    return this.departed.get(who);
  }

  of(who: string): TimelineEntry[] {
    return this.entries.get(who) ?? [];
  }

  record(before: Map<string, Occupant>, after: Map<string, Occupant>, at: number): void {
    for (const who of new Set([...before.keys(), ...after.keys()])) {
      const added = eventsBetween(before.get(who), after.get(who)).map((event) => ({ ...event, at }));
      if (added.length > 0) this.set(who, [...this.of(who), ...added]);
      const was = before.get(who)?.character;
      if (was?.connected && !after.get(who)?.character.connected) {
        this.departed.set(who, { name: was.name, steamId: was.steamId });
        if (this.departed.size > CHARACTERS) this.departed.delete(this.departed.keys().next().value!);
      }
    }
  }

  all(): [string, TimelineEntry[]][] {
    return [...this.entries];
  }

  /** Takes from another instance what happened before this one was listening. */
  adopt(theirs: [string, TimelineEntry[]][]): void {
    for (const [who, entries] of theirs) if (entries.length > this.of(who).length) this.set(who, entries);
  }

  private set(who: string, entries: TimelineEntry[]): void {
    this.entries.delete(who);
    this.entries.set(who, entries.slice(-ENTRIES_EACH));
    if (this.entries.size > CHARACTERS) this.entries.delete(this.entries.keys().next().value!);
  }
}
