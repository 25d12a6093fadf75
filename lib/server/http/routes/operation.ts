import { listInstances } from "@/lib/server/core/instances";
import { invocationOf } from "@/lib/server/core/invocation";
import { routes } from "@/lib/server/http/context";

export const operation = routes.operation.router({
  invocation: routes.operation.invocation.handler(({ context }) => invocationOf(context.app.settings)),
  instances: routes.operation.instances.handler(async ({ context }) => ({
    items: await listInstances(context.store.db),
  })),
});
