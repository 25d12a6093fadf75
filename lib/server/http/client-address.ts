import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";

/** Whom sign-in limits count. A proxy appends the address that it saw; anything before that, a client could make up. */
export function clientAddress({ headers, socket }: IncomingMessage, behindProxy: boolean): string {
  const forwarded = behindProxy
    ? String(headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)!
        .trim()
    : "";
  // Some proxies add the client's port, which differs for each connection.
  const withoutPort = forwarded.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
  const text = [forwarded, withoutPort, socket.remoteAddress ?? ""].find((candidate) => ipaddr.isValid(candidate));
  if (!text) return "";
  const address = ipaddr.process(text);
  // One subscriber has a whole /64.
  return address.kind() === "ipv6" ? `${ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`)}/64` : address.toString();
}
