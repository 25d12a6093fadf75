// The log of deliveries, and the test message.
import { DELIVERIES_KEPT_FOR_DAYS } from "@/lib/api/alert-events";
import type { ParsedInputs } from "@/lib/api/contract";
import type { Page } from "@/lib/api/contract/base";
import type { Alert, Delivery } from "@/lib/api/contract/webhooks";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage } from "@/lib/server/core/database/keyset";
import { columnsOf, pick } from "@/lib/server/core/database/select";
import { all, sql } from "@/lib/server/core/database/sql";
import { conflict, tooMany } from "@/lib/server/core/errors";
import { counted } from "@/lib/server/fleet/wording";
import { heed, send, type Outbox } from "./outbox";
import { requireWebhook } from "./webhooks";

const ALERTS_SHOWN = 10;

async function readDeliveries(tx: Tx, ids: string[]): Promise<Delivery[]> {
  const rows = await tx.delivery.findMany({
    where: { id: { in: ids } },
    include: {
      webhook: { select: { id: true, name: true } },
      alerts: { orderBy: { id: "asc" }, take: ALERTS_SHOWN },
      _count: { select: { alerts: true } },
    },
  });
  rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return rows.map(({ id, webhook, status, attempts, detail, createdAt, dueAt, alerts, _count }) => ({
    id,
    webhook,
    status,
    attempts,
    detail,
    createdAt: createdAt.toISOString(),
    nextAttemptAt: status === "pending" ? dueAt.toISOString() : null,
    alerts: alerts.map(({ content }) => content as Alert),
    alertCount: _count.alerts,
  }));
}

export async function listDeliveries(
  tx: Tx,
  { webhookId, cursor, limit }: ParsedInputs["webhooks"]["deliveries"],
): Promise<Page<Delivery>> {
  const d = columnsOf("Delivery", "d");
  const page = await readPage(tx, {
    select: pick(d, "id"),
    from: sql`"Delivery" d`,
    where: all(webhookId && sql`${d.webhookId} = ${webhookId}`),
    sort: [
      [`d."createdAt"`, "timestamptz"],
      ["d.id", "text"],
    ],
    direction: "desc",
    cursor,
    limit,
  });
  const ids = page.items.map(({ id }) => id);
  return { ...page, items: await readDeliveries(tx, ids) };
}

/** Tried once and at once, also where the webhook is paused. If a gone address takes it, alerts go there again. */
export async function sendTest(
  { store: { db }, settings }: Outbox,
  webhookId: string,
  askedBy: string,
): Promise<Delivery> {
  const { address, ...webhook } = await requireWebhook(db, webhookId);
  if (!address) throw conflict(`${webhook.name} has no address. Give it one first.`);
  if (address.isGone && webhook.kind === "discord")
    throw conflict(`Discord no longer knows the address of ${webhook.name}. Give it a new one.`);
  const seconds = Math.ceil(((address.notBefore?.getTime() ?? 0) - Date.now()) / 1000);
  if (seconds > 0)
    throw tooMany(`The receiver asked for a pause. Try again in ${counted(seconds, "second")}.`, seconds);

  const [id, createdAt] = [crypto.randomUUID(), new Date()];
  const alert: Alert = {
    event: "test",
    at: createdAt.toISOString(),
    title: "A test from Motorpool",
    text: `${askedBy} is trying the webhook ${webhook.name}.`,
    path: "/desk",
    simulated: false,
  };
  const receiver = { ...webhook, address };
  const outcome = await send(settings, receiver, { id, createdAt, alerts: [alert] });
  await db.$transaction(async (tx) => {
    await requireWebhook(tx, webhookId);
    await heed(tx, receiver, outcome, Date.now());
    const status = outcome.result === "delivered" ? "delivered" : "failed";
    const alerts = { create: { webhookId, subject: "test", content: alert, raisedAt: createdAt } };
    await tx.delivery.create({
      data: { id, webhookId, status, attempts: 1, detail: outcome.detail, createdAt, dueAt: createdAt, alerts },
    });
  });
  return (await readDeliveries(db, [id]))[0]!;
}

export async function deleteOldDeliveries(tx: Tx, now: number): Promise<void> {
  await tx.delivery.deleteMany({ where: { createdAt: { lt: new Date(now - DELIVERIES_KEPT_FOR_DAYS * 86_400_000) } } });
}
