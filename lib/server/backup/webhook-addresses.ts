import type { WriteTx } from "@/lib/server/core/database/database";
import type { WebhookAddress } from "@/lib/server/core/database/generated/client";

/**
 * A backup holds no address, so restored webhooks get the ones that they have here and now. An address that was
 * replaced or removed thus never comes back, and a copy restored elsewhere tells nobody. Returns a sentence
 * that names those left without, if any are.
 */
export async function keepAddresses(tx: WriteTx, present: WebhookAddress[], at: Date): Promise<string> {
  const webhooks = await tx.webhook.findMany({ orderBy: { name: "asc" } });
  const kept = present.filter(({ webhookId }) => webhooks.some(({ id }) => id === webhookId));
  await tx.webhookAddress.createMany({ data: kept.map((address) => ({ ...address, since: at })) });

  // What was still to be sent when the backup was made has most likely been sent since.
  await tx.alert.deleteMany({ where: { deliveryId: null } });
  const detail = "Not tried again, since a backup was restored.";
  await tx.delivery.updateMany({ where: { status: "pending" }, data: { status: "failed", detail } });
  const names = webhooks.filter(({ id }) => !kept.some(({ webhookId }) => webhookId === id)).map(({ name }) => name);
  return names.length > 0 ? `Sending no alerts until given an address: ${names.join(", ")}.` : "";
}
