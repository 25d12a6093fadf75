// What a delivery looks like on the wire.
import { createHmac, randomBytes } from "node:crypto";
import type { Alert } from "@/lib/api/contract/webhooks";
import type { Message } from "./post";

const SECRET_PREFIX = "whsec_";

/** Discord's limits. `total` is for the titles and descriptions of all of a message's embeds. */
const DISCORD = { embeds: 10, title: 256, description: 4096, total: 6000 };
const MAX_LINK_LENGTH = 2000;

const [RED, AMBER, GREEN, GREY] = [0xdc2626, 0xd97706, 0x16a34a, 0x71717a];
/** The most pressing first, since a large burst does not fit. */
const COLOURS: Record<Alert["event"], number> = {
  "rescue.failed": RED,
  "host.silent": RED,
  "backup.failed": RED,
  "player.waiting": AMBER,
  "model.trapping": AMBER,
  "rescue.automatic": GREEN,
  test: GREY,
};
const ORDER = Object.keys(COLOURS);

export interface Letter {
  id: string;
  createdAt: Date;
  alerts: Alert[];
  /** Where staff reach Motorpool, if that is known. */
  origin: string | null;
}

export function newSigningSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("base64");
}

/** As Standard Webhooks has it. Each attempt has the same id, and its own time and signature. */
export function jsonMessage(url: string, secret: string, letter: Letter, now: number): Message {
  const { id, createdAt, origin } = letter;
  const alerts = letter.alerts.map(({ path, ...alert }) => ({ ...alert, url: origin && origin + path }));
  const body = JSON.stringify({ type: "motorpool.alerts", timestamp: createdAt, data: { alerts } });
  const timestamp = String(Math.floor(now / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
  return { url, headers, body };
}

export function discordMessage(address: string, { alerts, origin }: Letter): Message {
  const url = new URL(address);
  // Without it, Discord says yes also to a message that it did not save.
  url.searchParams.set("wait", "true");

  const embeds: { description: string; color: number; timestamp: string }[] = [];
  let room = DISCORD.total;
  const sorted = alerts.toSorted((a, b) => ORDER.indexOf(a.event) - ORDER.indexOf(b.event));
  for (const alert of sorted.slice(0, DISCORD.embeds)) {
    const description = describe(alert, origin);
    if ((room -= description.length) < 0) break;
    embeds.push({ description, color: COLOURS[alert.event], timestamp: alert.at });
  }

  // A phone's notification shows the content and no embed.
  const [first] = sorted as [Alert];
  const left = alerts.length - embeds.length;
  const content = [
    asText(titleOf(first), DISCORD.title),
    alerts.length > 1 && `, and ${alerts.length - 1} more`,
    left > 0 && `. The first ${embeds.length} are below`,
    left > 0 && origin && `. Desk: <${origin}/desk>`,
  ]
    .filter(Boolean)
    .join("");
  return { url: url.href, headers: {}, body: JSON.stringify({ content, embeds, allowed_mentions: { parse: [] } }) };
}

function titleOf({ title, simulated }: Alert): string {
  return simulated ? `Simulated: ${title}` : title;
}

/** The link is not the embed's own `url`, because Discord shows only one of the embeds that share one. */
function describe(alert: Alert, origin: string | null): string {
  const address = origin && (origin + alert.path).replace(/[()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const link = address && address.length < MAX_LINK_LENGTH ? `\n[Open in Motorpool](${address})` : "";
  const title = `**${asText(titleOf(alert), DISCORD.title)}**\n`;
  return title + asText(alert.text, DISCORD.description - title.length - link.length) + link;
}

/** One line that Discord shows as it is: no formatting, link, mention, emoji or timestamp. */
function asText(text: string, maxLength: number): string {
  const escaped = text
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim()
    .replace(/[\\*_~`|[\]<>#]|^[-+]/g, "\\$&")
    .replace(/^(\d+)\./, "$1\\.")
    // Discord finds mentions, addresses and invitations in spite of a backslash, but not across a zero-width space.
    .replace(/@|:(?=\S)|\.(?=\p{L})/gu, "$&\u200b");
  if (escaped.length <= maxLength) return escaped;
  // The cut must leave neither half a character nor half an escape.
  return `${escaped.slice(0, maxLength - 1).replace(/(\\+|\p{Cs})$/u, "")}…`;
}
