// Where a webhook may lead. Nothing here looks up a name or opens a connection.
import ipaddr from "ipaddr.js";
import type { WebhookKind } from "@/lib/api/alert-events";

const DISCORD_PATH = /^\/api(\/v\d+)?\/webhooks\/\d+\/[\w-]+\/?$/;
const DISCORD_HOST = /(^|\.)discord(app)?\.com$/;
/** Every other IPv6 address is special or unassigned, also where the library calls it unicast. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

const NOT_PUBLIC =
  "This address leads to a private, loopback or link-local network. To allow it, list it in MOTORPOOL_WEBHOOK_ALLOW.";
const NOT_ENCRYPTED = "Use an https address. Over http, the address and the alerts could be read on the way.";

/** Why Motorpool may not connect to an IP address, or null. `allowed` holds ranges such as `192.168.1.0/24`. */
export function refusalOfIp(ip: string, protocol: string, allowed: string[]): string | null {
  const address = ipaddr.process(ip);
  const isIn = ([network, bits]: [ipaddr.IPv4 | ipaddr.IPv6, number]): boolean =>
    network.kind() === address.kind() && address.match(network, bits);
  if (allowed.some((range) => isIn(ipaddr.parseCIDR(range)))) return null;
  if (address.range() !== "unicast" || (address.kind() === "ipv6" && !isIn(GLOBAL_IPV6))) return NOT_PUBLIC;
  return protocol === "https:" ? null : NOT_ENCRYPTED;
}

/** The same for an address as it is typed. Where a name leads is known only when it is looked up, for each message. */
export function refusalOfUrl(text: string, kind: WebhookKind, allowed: string[]): string | null {
  const url = URL.parse(text);
  if (!url || !["https:", "http:"].includes(url.protocol)) return "Paste the whole address, from https:// on.";
  // URL has already turned such forms as 0x7f.1 into the usual one.
  const host = url.hostname.replace(/^\[(.*)\]$/, "$1");
  if (ipaddr.isValid(host)) {
    const refusal = refusalOfIp(host, url.protocol, allowed);
    if (refusal) return refusal;
  } else if (allowed.length === 0) {
    if (/(^|\.)localhost\.?$/.test(host)) return NOT_PUBLIC;
    if (url.protocol === "http:") return NOT_ENCRYPTED;
  }
  if (kind === "discord" && !DISCORD_PATH.test(url.pathname))
    return "This is not a Discord webhook’s address, which begins https://discord.com/api/webhooks/. Use Copy Webhook URL in the channel’s Integrations.";
  if (kind === "json" && DISCORD_HOST.test(host)) return "This is Discord’s address. Add it as a Discord webhook.";
  return null;
}
