import type { AlertEvent, WebhookKind } from "@/lib/api/alert-events";
import type { Webhook } from "@/lib/api/contract/webhooks";

export const EVENT_LABELS: Record<AlertEvent, string> = {
  "player.waiting": "Someone waits too long",
  "rescue.failed": "A rescue fails",
  "rescue.automatic": "A rule rescues someone",
  "host.silent": "A game server goes silent",
  "backup.failed": "A backup fails",
  "model.trapping": "One model keeps trapping people",
};

export const KIND_LABELS: Record<WebhookKind, string> = { discord: "Discord", json: "Signed JSON" };

/** Why alerts may not be reaching a webhook. */
export function faultOf({ address, lastDelivery }: Webhook): string | null {
  if (address === "missing") return "Nothing is sent: it came from a backup, which holds no address.";
  if (address === "gone") return "Nothing is sent: the receiver says that the address no longer exists.";
  if (!lastDelivery || lastDelivery.status === "delivered") return null;
  return `The last message did not arrive. ${lastDelivery.detail}`;
}
