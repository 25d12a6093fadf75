import { listDeliveries, sendTest } from "@/lib/server/alerts/deliveries";
import {
  createWebhook,
  listWebhooks,
  removeWebhook,
  replaceAddress,
  updateWebhook,
  type Surroundings,
} from "@/lib/server/alerts/webhooks";
import { routes, type Context } from "@/lib/server/http/context";

/** A browser names its origin. A script names only the host, and without a proxy Motorpool speaks plain HTTP. */
function surroundingsOf({ app, headers }: Context): Surroundings {
  const host = headers.get("host");
  const url = URL.parse(headers.get("origin") ?? (host ? `http://${host}` : ""));
  return { allowed: app.settings.webhookRanges, origin: url?.protocol.startsWith("http") ? url.origin : null };
}

export const webhooks = routes.webhooks.router({
  list: routes.webhooks.list.handler(({ context }) => listWebhooks(context.app.db)),
  create: routes.webhooks.create.handler(({ input, context }) =>
    createWebhook(context, input, surroundingsOf(context)),
  ),
  update: routes.webhooks.update.handler(({ input, context }) => updateWebhook(context, input)),
  replaceAddress: routes.webhooks.replaceAddress.handler(({ input, context }) =>
    replaceAddress(context, input, surroundingsOf(context)),
  ),
  remove: routes.webhooks.remove.handler(({ input, context }) => removeWebhook(context, input.id)),
  test: routes.webhooks.test.handler(({ input, context }) => sendTest(context.app, input.id, context.caller.name)),
  deliveries: routes.webhooks.deliveries.handler(({ input, context }) => listDeliveries(context.app.db, input)),
});
