import { setTimeout as sleep } from "node:timers/promises";
import { deleteOldDeliveries } from "./deliveries";
import { findOccurrences, type Sources } from "./occurrences";
import { gather, raise, send, sendDue, type Occurrence, type Outbox, type Receiver } from "./outbox";

const PASS_EVERY_MS = 2000;
/** A gap this long between passes means that the machine slept, and so heard no host. */
const ASLEEP_AFTER_MS = 45_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** Covers a transaction that commits late, and the difference between this clock and the database's. */
const OVERLAP_MS = 10 * 60_000;

/** Looks for what each webhook wants to hear of, and sends it. Every serving instance runs one. */
export class Alerter {
  private awakeSince = Date.now();
  private tidiedAt = -Infinity;
  /** By webhook. */
  private readonly lookedAt = new Map<string, number>();
  private readonly sending = new Map<string, Promise<void>>();
  private readonly lastUnstored = new Map<string, number>();

  constructor(private readonly app: Outbox & Sources) {}

  /** Returns how to stop it, which lets a message on its way arrive, so that the next start does not repeat it. */
  start(): () => Promise<void> {
    const stopping = new AbortController();
    const { signal } = stopping;
    const running = (async () => {
      for (let last = Date.now(); await sleep(PASS_EVERY_MS, true, { signal }).catch(() => false);) {
        if (Date.now() - last > ASLEEP_AFTER_MS) this.awakeSince = Date.now();
        last = Date.now();
        await this.pass().catch(this.warn);
      }
    })();
    return async () => {
      stopping.abort();
      await running;
      await this.settled();
    };
  }

  /** Does not wait for receivers, so that a slow one holds up no other. */
  async pass(): Promise<void> {
    const { db } = this.app.store;
    const where = { paused: false, address: { isGone: false } };
    for (const receiver of (await db.webhook.findMany({ where, include: { address: true } })) as Receiver[]) {
      await this.look(receiver).catch(this.warn);
      this.inBackground(receiver.id, async () => {
        await gather(db, receiver.id);
        await sendDue(this.app, receiver.id);
      });
    }
    if (Date.now() - this.tidiedAt < HOUR_MS) return;
    this.tidiedAt = Date.now();
    await deleteOldDeliveries(db, Date.now());
  }

  async settled(): Promise<void> {
    await Promise.all(this.sending.values());
  }

  private async look(receiver: Receiver): Promise<void> {
    const now = Date.now();
    const lookedAt = this.lookedAt.get(receiver.id) ?? now - DAY_MS;
    const since = Math.max(+receiver.address.since, lookedAt - OVERLAP_MS);
    const occurrences = await findOccurrences(this.app, receiver, { now, since, awakeSince: this.awakeSince });
    try {
      await raise(this.app.store.db, receiver.id, occurrences);
    } catch (error) {
      this.sendUnstored(receiver, occurrences);
      throw error;
    }
    this.lookedAt.set(receiver.id, now);
  }

  /** A full disk fails a backup and also keeps the alert from being stored. That one goes out directly, hourly. */
  private sendUnstored(receiver: Receiver, occurrences: Occurrence[]): void {
    const now = Date.now();
    const alerts = occurrences.map(({ alert }) => alert).filter(({ event }) => event === "backup.failed");
    if (alerts.length === 0 || now - (this.lastUnstored.get(receiver.id) ?? -Infinity) < HOUR_MS) return;
    this.inBackground(receiver.id, async () => {
      this.lastUnstored.set(receiver.id, now);
      await send(this.app.settings, receiver, { id: crypto.randomUUID(), createdAt: new Date(now), alerts });
    });
  }

  private inBackground(webhookId: string, work: () => Promise<void>): void {
    if (this.sending.has(webhookId)) return;
    const done = work().catch(this.warn);
    this.sending.set(
      webhookId,
      done.finally(() => this.sending.delete(webhookId)),
    );
  }

  private readonly warn = (error: unknown): void => this.app.store.log.warn({ err: error }, "Alerts are held up");
}
