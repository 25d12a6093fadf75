import { describeVerdict } from "@/lib/access/sentences";
import type { Outputs, ParsedInputs } from "@/lib/api/contract";
import { notFound } from "@/lib/server/core/errors";
import { RESYNC } from "@/lib/server/core/live/bus";
import type { Committing, Store } from "@/lib/server/core/store";
import { explainAccess } from "@/lib/server/fleet/access/explain";
import type { OpenIntervals } from "./open-intervals";
import { readChanged, readWhole } from "./read-rows";

type Question = ParsedInputs["host"]["access"];
type Answer = Outputs["host"]["access"];

/** How long a question waits for the database, whose answer also gives the reason. */
const PATIENCE_MS = 40;

interface Copy {
  intervals: OpenIntervals;
  epoch: string;
  /** Of the latest change, before which the database's clock never goes. */
  at: Date;
}

/**
 * Answers game servers' questions about access. The embedded database runs one transaction at a time, so while an import
 * or a backup holds it, the answer comes from a copy that takes each change as it commits. A PostgreSQL server needs none.
 */
export class HostAccess {
  private copy?: Copy;
  private restores = 0;
  /** Questions that the database is late with. While there is one, no more are queued behind it. */
  private overdue = 0;

  constructor(private readonly store: Store) {}

  /** Resolves once there is a copy. Changes wait for it, and questions go to the database. */
  keepCopy(): Promise<void> {
    const { kind, followers, bus } = this.store;
    if (kind !== "embedded") return Promise.resolve();
    followers.push((change) => this.follow(change));
    bus.subscribe(RESYNC, () => {
      this.copy = undefined;
      this.restores++;
      void this.load();
    });
    return this.load();
  }

  async answer(question: Question): Promise<Answer> {
    if (this.copy && this.overdue > 0) return answerFrom(this.copy, question);
    const explained = explainAccess(this.store.db, question);
    if (!this.copy || (await settlesWithin(explained, PATIENCE_MS))) return explained;
    this.overdue++;
    void Promise.allSettled([explained]).then(() => this.overdue--);
    return this.copy ? answerFrom(this.copy, question) : explained;
  }

  private load(): Promise<void> {
    const { db, inTurn, log } = this.store;
    return inTurn(async () => {
      // A restore takes no turn, so it can come between two pages.
      const { restores } = this;
      const { epoch, at } = await db.changeCounter.findFirstOrThrow();
      const intervals = await readWhole(db);
      if (restores === this.restores) this.copy = { intervals, epoch, at };
    }).catch((error: unknown) => log.warn({ err: error }, "Access could not be read into memory"));
  }

  private async follow({ tx, number }: Committing): Promise<() => void> {
    const { epoch, at } = await tx.changeCounter.findFirstOrThrow();
    const continued = this.copy?.epoch === epoch ? this.copy.intervals : undefined;
    const rows = continued ? await readChanged(tx, number) : {};
    const intervals = continued ?? (await readWhole(tx));
    return () => {
      intervals.apply(rows);
      this.copy = { intervals, epoch, at };
    };
  }
}

function answerFrom({ intervals, at }: Copy, { characterId, vehicleId, level }: Question): Answer {
  const { character, vehicle } = intervals.namesOf(characterId, vehicleId);
  if (character === undefined) throw notFound(`No character has the id “${characterId}”.`);
  if (vehicle === undefined) throw notFound(`No vehicle has the id “${vehicleId}”.`);
  const verdict = intervals.decide(characterId, vehicleId, level, Math.max(Date.now(), +at));
  return { ...verdict, sentence: describeVerdict(verdict, level, { character, vehicle, past: false }) };
}

function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    void Promise.allSettled([work]).then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
