// How admins manage webhooks. No address or signing secret goes into an answer's list, an error or an audit entry.
import { isDeepStrictEqual } from "node:util";
import { ALERT_EVENTS, type AlertEvent, type WebhookKind } from "@/lib/api/alert-events";
import type { ParsedInputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { SavedWebhook, Webhook } from "@/lib/api/contract/webhooks";
import { fold } from "@/lib/formats/fold";
import { checkVersion } from "@/lib/server/core/changes/versions";
import { write, type Change, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Webhook as WebhookRow, WebhookAddress } from "@/lib/server/core/database/generated/client";
import { conflict, invalid, notFound } from "@/lib/server/core/errors";
import { refusalOfUrl } from "./address-rule";
import { newSigningSecret } from "./messages";
import { dropUnsent } from "./outbox";

const MAX_WEBHOOKS = 20;

type Row = WebhookRow & { address: WebhookAddress | null };

/** What an address is saved with. */
export interface Surroundings {
  /** The private ranges that it may lead to. */
  allowed: string[];
  /** Where the caller reaches Motorpool. */
  origin: string | null;
}

export async function requireWebhook(tx: Tx, id: string): Promise<Row> {
  const row = await tx.webhook.findUnique({ where: { id }, include: { address: true } });
  if (!row) throw notFound(`No webhook has the id “${id}”.`);
  return row;
}

async function present(tx: Tx, { address, createdAt: _, ...row }: Row): Promise<Webhook> {
  const last = await tx.delivery.findFirst({
    where: { webhookId: row.id, detail: { not: null } },
    orderBy: { createdAt: "desc" },
  });
  return {
    ...row,
    events: row.events as AlertEvent[],
    address: !address ? "missing" : address.isGone ? "gone" : "set",
    lastDelivery: last && { status: last.status, detail: last.detail, createdAt: last.createdAt.toISOString() },
  };
}

export async function listWebhooks(tx: Tx): Promise<{ items: Webhook[] }> {
  const rows = await tx.webhook.findMany({ include: { address: true }, orderBy: { createdAt: "asc" } });
  return { items: await Promise.all(rows.map((row) => present(tx, row))) };
}

async function checkNameIsFree(tx: Tx, name: string, forId?: string): Promise<void> {
  const holder = (await tx.webhook.findMany()).find((other) => other.id !== forId && fold(other.name) === fold(name));
  if (holder) throw conflict(`There is a webhook called ${holder.name} already. Choose another name.`, "name");
}

/** A name is shown and audited, so an address pasted into the wrong field would be out for good. */
function checkName(name: string): void {
  if (name.includes("://")) throw invalid({ name: "This looks like an address, which is a secret. Enter a name." });
}

function checkAddress(url: string, kind: WebhookKind, allowed: string[]): void {
  const refusal = refusalOfUrl(url, kind, allowed);
  if (refusal) throw invalid({ url: refusal });
}

const inOrder = (events: AlertEvent[]): AlertEvent[] => ALERT_EVENTS.filter((event) => events.includes(event));

async function saveAddress(
  { tx, at }: Change,
  { id, name, kind }: WebhookRow,
  url: string,
  origin: string | null,
): Promise<SavedWebhook> {
  const secret = kind === "json" ? newSigningSecret() : null;
  await tx.webhookAddress.deleteMany({ where: { webhookId: id } });
  await tx.webhookAddress.create({ data: { webhookId: id, url, secret, origin, since: at } });
  return { id, name, secret };
}

export async function createWebhook(
  writer: Writer,
  { url, ...given }: ParsedInputs["webhooks"]["create"],
  { allowed, origin }: Surroundings,
): Promise<SavedWebhook> {
  checkName(given.name);
  checkAddress(url, given.kind, allowed);
  const data = { ...given, events: inOrder(given.events) };
  let saved!: SavedWebhook;
  await write(writer, async (change) => {
    const { tx } = change;
    await checkNameIsFree(tx, data.name);
    if ((await tx.webhook.count()) >= MAX_WEBHOOKS)
      throw conflict(`There are ${MAX_WEBHOOKS} webhooks already, which is the most. Remove one first.`);
    saved = await saveAddress(change, await tx.webhook.create({ data }), url, origin);
    const summary = `Added the ${data.kind === "discord" ? "Discord" : "JSON"} webhook ${data.name}.`;
    return { action: "webhook.create", subjectId: saved.id, summary, after: data };
  });
  return saved;
}

export function updateWebhook(
  writer: Writer,
  { id, version, ...given }: ParsedInputs["webhooks"]["update"],
): Promise<Receipt> {
  if (given.name) checkName(given.name);
  const wanted = { ...given, events: given.events && inOrder(given.events) };
  return write(writer, async ({ tx, at }) => {
    const old = await requireWebhook(tx, id);
    await checkVersion(tx, "Webhook", { version, row: old, wanted, read: () => present(tx, old), describe });
    const fields = (Object.keys(wanted) as (keyof typeof wanted)[]).filter(
      (field) => wanted[field] !== undefined && !isDeepStrictEqual(wanted[field], old[field]),
    );
    if (fields.length === 0) return { unchanged: "Nothing changed." };
    if (wanted.name) await checkNameIsFree(tx, wanted.name, id);

    const row = await tx.webhook.update({ where: { id }, data: wanted });
    if (row.paused) await dropUnsent(tx, id, "Not sent: the webhook was paused.");
    // It is not told afterwards of rescues that it had not asked for when they ended.
    if (fields.some((field) => ["paused", "events", "simulated"].includes(field)))
      await tx.webhookAddress.updateMany({ where: { webhookId: id }, data: { since: at } });
    const verb = fields.join() !== "paused" ? "Changed" : row.paused ? "Paused" : "Resumed";
    const valuesIn = (source: WebhookRow): object => Object.fromEntries(fields.map((field) => [field, source[field]]));
    return {
      action: "webhook.update",
      subjectId: id,
      summary: `${verb} the webhook ${row.name}.`,
      before: valuesIn(old),
      after: valuesIn(row),
    };
  });
}

function describe(now: Webhook): Record<Exclude<keyof ParsedInputs["webhooks"]["update"], "id" | "version">, string> {
  return {
    name: `changed the name to ${now.name}`,
    events: "chose other events",
    waitingSeconds: `changed the wait to ${now.waitingSeconds} s`,
    silentMinutes: `changed the silence to ${now.silentMinutes} min`,
    trappedPeople: `changed the number of people to ${now.trappedPeople}`,
    simulated: `${now.simulated ? "included" : "left out"} simulated game servers`,
    paused: now.paused ? "paused it" : "resumed it",
  };
}

export async function replaceAddress(
  writer: Writer,
  { id, url }: ParsedInputs["webhooks"]["replaceAddress"],
  { allowed, origin }: Surroundings,
): Promise<SavedWebhook> {
  let saved!: SavedWebhook;
  await write(writer, async (change) => {
    const webhook = await requireWebhook(change.tx, id);
    checkAddress(url, webhook.kind, allowed);
    saved = await saveAddress(change, webhook, url, origin);
    // The pause that the old address earned is not the new one's.
    await change.tx.delivery.updateMany({ where: { webhookId: id, status: "pending" }, data: { dueAt: change.at } });
    const summary = `Gave the webhook ${webhook.name} a new address.`;
    return { action: "webhook.replace-address", subjectId: id, summary };
  });
  return saved;
}

export function removeWebhook(writer: Writer, id: string): Promise<Receipt> {
  return write(writer, async ({ tx }) => {
    const { name, kind, events } = await requireWebhook(tx, id);
    await tx.webhook.delete({ where: { id } });
    await tx.fieldChange.deleteMany({ where: { tableName: "Webhook", rowId: id } });
    const summary = `Removed the webhook ${name}.`;
    return { action: "webhook.remove", subjectId: id, summary, before: { name, kind, events } };
  });
}
