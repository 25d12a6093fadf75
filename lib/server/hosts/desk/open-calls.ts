import { isAbout } from "@/lib/api/audit-actions";
import type { ChangeNotice } from "@/lib/api/live";
import { CALLED, type Finding } from "@/lib/diagnosis/findings";
import { CALL_LIMITS, tidyWords, type CallAnswer, type CallStatus, type ReportedCall } from "@/lib/protocol/calls";
import { GIVEN_UP_AFTER_MS } from "@/lib/protocol/order";
import type { Report } from "@/lib/protocol/report";
import type { HelpCall } from "@/lib/server/core/database/generated/client";
import { RESYNC } from "@/lib/server/core/live/bus";
import { CHANGE } from "@/lib/server/core/live/events";
import type { Store } from "@/lib/server/core/store";
import type { ReportHeader } from "./live-host";
import type { LiveHosts } from "./live-hosts";
import { sharedRuns } from "./shared-runs";

/** Published when a call changes without a write. */
export const CALLS_CHANGED = "desk.calls-changed";

/** A character who is missing from a report or two has not left. */
const LAPSES_AFTER_MS = 10_000;
/** Long enough for a host to hear how a call ended. One that asks later costs a query. */
const ENDED_HELD_MS = 60_000;
const MAX_UNSAVED = 1000;

type CallKey = Pick<HelpCall, "hostId" | "bootId" | "reportedId">;
type NewCall = CallKey & Pick<HelpCall, "simulated" | "characterId" | "text" | "calledAt">;
type HeldCall = HelpCall & { loadedAt: number };

const keyOf = ({ hostId, bootId, reportedId }: CallKey): string => JSON.stringify([hostId, bootId, reportedId]);

/**
 * The calls that wait. The database holds them, and this copy answers reports. A host repeats a call until it is
 * answered, and only a stored one is, so one that is dropped on the way to the database comes again.
 */
export class OpenCalls {
  private held = new Map<string, HeldCall>();
  private readonly unsaved = new Map<string, NewCall>();
  private absentSince = new Map<string, number>();
  private readonly startedAt = Date.now();

  /** Saves the calls that came to this instance, and loads everyone's. */
  readonly sync = sharedRuns(() => this.saveAndLoad());

  constructor(
    private readonly store: Store,
    private readonly liveHosts: LiveHosts,
  ) {
    const { bus } = store;
    bus.subscribe<ChangeNotice>(CHANGE, ({ action }) => {
      if (isAbout(action, "season", "backup")) this.held.clear();
      if (isAbout(action, "call", "backup")) this.syncSoon();
    });
    bus.subscribe(CALLS_CHANGED, () => this.syncSoon());
    bus.subscribe(RESYNC, () => this.syncSoon());
  }

  /** Takes the calls in a report, and says what has become of those that are stored. */
  exchange(hostId: string, { bootId, simulated }: ReportHeader, calls: ReportedCall[], now: number): CallAnswer[] {
    return calls.flatMap(({ id, character, text = "" }) => {
      const key = { hostId, bootId, reportedId: id };
      const stored = this.held.get(keyOf(key));
      if (stored) return { id, status: stored.status as CallStatus };
      this.add({ ...key, simulated, characterId: character, text: tidyWords(text), calledAt: new Date(now) });
      return [];
    });
  }

  /** Oldest first. */
  openOn(hostId: string, bootId: string): HelpCall[] {
    return this.open().filter((call) => call.hostId === hostId && call.bootId === bootId);
  }

  /** A finding for each player in a report who waits for an answer, with their latest words. */
  findingsIn(hostId: string, bootId: string, { characters }: Report): Finding[] {
    const latest = new Map(this.openOn(hostId, bootId).map(({ characterId, text }) => [characterId, text]));
    return [...latest]
      .filter(([who]) => characters.some(({ id, connected }) => id === who && connected))
      .map(([who, words]) => ({ who, code: CALLED, vehicle: null, seat: null, cause: null, words }));
  }

  /** Ends the calls of those who were rescued, or have gone. */
  async endAnswered(now: number): Promise<void> {
    const open = this.open();
    const absent = open.filter((call) => !this.mayBePresent(call, now));
    this.absentSince = new Map(absent.map(({ id }) => [id, this.absentSince.get(id) ?? now]));
    if (open.length === 0) return;

    const rescues = await this.store.db.hostCommand.findMany({
      where: {
        kind: "rescue",
        status: "confirmed",
        characterId: { in: open.map(({ characterId }) => characterId) },
        acknowledgedAt: { gte: open[0]!.calledAt },
      },
      select: { hostId: true, characterId: true, acknowledgedAt: true },
    });
    const rescued = open.filter(({ hostId, characterId, calledAt }) =>
      rescues.some((it) => it.hostId === hostId && it.characterId === characterId && it.acknowledgedAt! >= calledAt),
    );
    const lapsed = absent.filter(({ id }) => now - this.absentSince.get(id)! > LAPSES_AFTER_MS);
    await this.end(rescued, "rescued", now);
    await this.end(lapsed, "lapsed", now);
    // Also mends a notice that was lost with another instance.
    await this.sync();
  }

  private open(): HelpCall[] {
    return [...this.held.values()].filter(({ endedAt }) => endedAt === null);
  }

  /** While Motorpool itself was down, no host could be heard. */
  private mayBePresent({ hostId, bootId, characterId }: HelpCall, now: number): boolean {
    const live = this.liveHosts.get(hostId);
    if (now - (live?.progress.receivedAt ?? this.startedAt) > GIVEN_UP_AFTER_MS) return false;
    return !live || (live.header.bootId === bootId && live.occupants.get(characterId)?.character.connected === true);
  }

  private add(call: NewCall): void {
    const isTooSoon = (other: NewCall): boolean =>
      other.hostId === call.hostId &&
      other.characterId === call.characterId &&
      +call.calledAt - +other.calledAt < CALL_LIMITS.apartMs;
    if (this.unsaved.size >= MAX_UNSAVED || this.unsaved.has(keyOf(call))) return;
    if ([...this.held.values(), ...this.unsaved.values()].some(isTooSoon)) return;
    this.unsaved.set(keyOf(call), call);
    this.syncSoon();
  }

  private async end(calls: HelpCall[], status: CallStatus, now: number): Promise<void> {
    if (calls.length === 0) return;
    const where = { id: { in: calls.map(({ id }) => id) }, endedAt: null };
    await this.store.db.helpCall.updateMany({ where, data: { status, endedAt: new Date(now) } });
    this.store.bus.publish(CALLS_CHANGED);
  }

  private syncSoon(): void {
    this.sync().catch(() => {});
  }

  private async saveAndLoad(): Promise<void> {
    const batch = [...this.unsaved.values()];
    try {
      if (batch.length > 0) await this.save(batch);
      await this.load(batch);
    } finally {
      for (const call of batch) this.unsaved.delete(keyOf(call));
    }
  }

  private async save(batch: NewCall[]): Promise<void> {
    await this.store.db.$transaction(async (tx) => {
      const added = await tx.helpCall.createManyAndReturn({ data: batch, skipDuplicates: true });
      for (const { hostId, characterId, calledAt } of added)
        await tx.helpCall.updateMany({
          where: { hostId, characterId, endedAt: null, calledAt: { lt: calledAt } },
          data: { status: "replaced" satisfies CallStatus, endedAt: calledAt },
        });
    });
    this.store.bus.publish(CALLS_CHANGED);
  }

  private async load(asked: CallKey[]): Promise<void> {
    const rows = await this.store.db.helpCall.findMany({
      where: {
        OR: [
          { endedAt: null },
          { id: { in: this.open().map(({ id }) => id) } },
          ...asked.map(({ hostId, bootId, reportedId }) => ({ hostId, bootId, reportedId })),
        ],
      },
      orderBy: { calledAt: "asc" },
    });
    const loadedAt = Date.now();
    const ended = [...this.held.values()].filter((call) => call.endedAt && loadedAt - call.loadedAt < ENDED_HELD_MS);
    const calls = [...ended, ...rows.map((row) => ({ ...row, loadedAt }))];
    this.held = new Map(calls.map((call) => [keyOf(call), call]));
  }
}
