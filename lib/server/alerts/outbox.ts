// Alerts are stored, gathered into deliveries, and sent. Any instance may do any step, and each is done once.
import type { Alert } from "@/lib/api/contract/webhooks";
import type { Db, Tx } from "@/lib/server/core/database/database";
import type { Delivery, Webhook, WebhookAddress } from "@/lib/server/core/database/generated/client";
import type { Settings } from "@/lib/server/core/settings";
import type { Store } from "@/lib/server/core/store";
import { noteStaffTold } from "@/lib/server/hosts/desk/calls";
import { discordMessage, jsonMessage, type Letter } from "./messages";
import { outcomeOf, type Outcome } from "./outcome";
import { post, POST_TIMEOUT_MS } from "./post";

/** A burst is over after this long without another alert, or when its first has waited for `LONGEST_BURST_MS`. */
export const QUIET_MS = 5000;
export const LONGEST_BURST_MS = 30_000;
const MOST_IN_A_MESSAGE = 200;

/** After this, the instance that took a delivery is presumed dead. */
export const LEASE_MS = 6 * POST_TIMEOUT_MS;
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 10 * 60_000;
export const GIVE_UP_AFTER_MS = 24 * 3_600_000;

/** A webhook that has an address. */
export type Receiver = Webhook & { address: WebhookAddress };

export interface Occurrence {
  /** What it is about, such as one host's silence. */
  subject: string;
  /** An alert about the same subject at or after this time makes it a repeat. */
  repeatSince: number;
  alert: Alert;
}

export interface Outbox {
  store: Store;
  settings: Settings;
}

/** Makes instances take turns at one webhook. It does nothing for one that has just been removed. */
function inTurn(db: Db, webhookId: string, work: (tx: Tx) => Promise<unknown>): Promise<void> {
  return db.$transaction(async (tx) => {
    const locked = await tx.$queryRaw<unknown[]>`SELECT id FROM "Webhook" WHERE id = ${webhookId} FOR NO KEY UPDATE`;
    if (locked.length > 0) await work(tx);
  });
}

async function withoutRepeats(tx: Tx, webhookId: string, occurrences: Occurrence[]): Promise<Occurrence[]> {
  if (occurrences.length === 0) return [];
  const told = await tx.alert.groupBy({
    by: "subject",
    where: { webhookId, subject: { in: occurrences.map(({ subject }) => subject) } },
    _max: { raisedAt: true },
  });
  const lastTold = new Map(told.map(({ subject, _max }) => [subject, +_max.raisedAt!]));
  return occurrences.filter(({ subject, repeatSince }) => (lastTold.get(subject) ?? -Infinity) < repeatSince);
}

export async function raise(db: Db, webhookId: string, occurrences: Occurrence[]): Promise<void> {
  const likelyNew = await withoutRepeats(db, webhookId, occurrences);
  if (likelyNew.length === 0) return;
  await inTurn(db, webhookId, async (tx) => {
    const fresh = await withoutRepeats(tx, webhookId, likelyNew);
    const raisedAt = new Date();
    await tx.alert.createMany({
      data: fresh.map(({ subject, alert }) => ({ webhookId, subject, content: alert, raisedAt })),
    });
  });
}

/** While one delivery is pending no other is made, so that all that happens during an outage is one more message. */
export async function gather(db: Db, webhookId: string): Promise<void> {
  const waiting = { webhookId, deliveryId: null };
  if (!(await db.alert.findFirst({ where: waiting, select: { id: true } }))) return;
  await inTurn(db, webhookId, async (tx) => {
    if (await tx.delivery.findFirst({ where: { webhookId, status: "pending" } })) return;
    const alerts = await tx.alert.findMany({ where: waiting, orderBy: { id: "asc" }, take: MOST_IN_A_MESSAGE });
    if (alerts.length === 0) return;
    const at = new Date();
    if (+at - +alerts.at(-1)!.raisedAt < QUIET_MS && +at - +alerts[0]!.raisedAt < LONGEST_BURST_MS) return;
    const delivery = await tx.delivery.create({ data: { webhookId, createdAt: at, dueAt: at } });
    await tx.alert.updateMany({ where: { id: { in: alerts.map(({ id }) => id) } }, data: { deliveryId: delivery.id } });
  });
}

export async function sendDue({ store, settings }: Outbox, webhookId: string): Promise<void> {
  const { db } = store;
  const delivery = await db.delivery.findFirst({
    where: { webhookId, status: "pending", dueAt: { lte: new Date() } },
    include: { alerts: { orderBy: { id: "asc" } }, webhook: { include: { address: true } } },
  });
  const address = delivery?.webhook.address;
  if (!address || (address.notBefore && +address.notBefore > Date.now())) return;

  const { id, dueAt, createdAt, webhook } = delivery;
  const { count } = await db.delivery.updateMany({
    where: { id, status: "pending", dueAt },
    data: { dueAt: new Date(Date.now() + LEASE_MS), attempts: { increment: 1 } },
  });
  if (count === 0) return;
  const receiver = { ...webhook, address };
  const alerts = delivery.alerts.map(({ content }) => content as Alert);
  const outcome = await send(settings, receiver, { id, createdAt, alerts });
  await db.$transaction(async (tx) => {
    await heed(tx, receiver, outcome, Date.now());
    // A late failure must not undo what another instance, or a pause, has made of it since.
    const where = { id, status: outcome.result === "delivered" ? undefined : ("pending" as const) };
    await tx.delivery.updateMany({ where, data: afterAttempt(delivery, outcome, Date.now()) });
  });
  const calls = alerts.flatMap(({ callId }) => callId ?? []);
  if (outcome.result === "delivered" && calls.length > 0) await noteStaffTold(store, { id: { in: calls } });
}

function afterAttempt({ attempts, createdAt }: Delivery, outcome: Outcome, now: number): Partial<Delivery> {
  const { result, detail, waitMs = 0 } = outcome;
  if (result !== "retry") return { status: result === "delivered" ? "delivered" : "failed", detail };
  if (now - +createdAt >= GIVE_UP_AFTER_MS) return { status: "failed", detail: `${detail} Given up after a day.` };
  const pause = Math.min(FIRST_RETRY_MS * 2 ** attempts, LONGEST_RETRY_MS);
  return { detail, dueAt: new Date(now + Math.max(pause, waitMs)) };
}

/** One attempt, of which nothing is stored. */
export async function send(settings: Settings, receiver: Receiver, contents: Omit<Letter, "origin">): Promise<Outcome> {
  const { kind, address } = receiver;
  const letter = { ...contents, origin: settings.publicUrl ?? address.origin };
  const message =
    kind === "discord"
      ? discordMessage(address.url, letter)
      : jsonMessage(address.url, address.secret!, letter, Date.now());
  return outcomeOf(await post(message, kind, settings.webhookRanges), kind, Date.now());
}

/** Notes what the receiver said of its address, unless that was replaced meanwhile. */
export async function heed(tx: Tx, { id, address }: Receiver, outcome: Outcome, now: number): Promise<void> {
  const { result, waitMs } = outcome;
  await tx.webhookAddress.updateMany({
    where: { webhookId: id, since: address.since },
    data: {
      notBefore: waitMs ? new Date(now + waitMs) : undefined,
      isGone: result === "gone" ? true : result === "delivered" ? false : undefined,
    },
  });
}

/** For a webhook that is paused. What has waited would be stale by the time that it went. */
export async function dropUnsent(tx: Tx, webhookId: string, detail: string): Promise<void> {
  await tx.alert.deleteMany({ where: { webhookId, deliveryId: null } });
  await tx.delivery.updateMany({ where: { webhookId, status: "pending" }, data: { status: "failed", detail } });
}
