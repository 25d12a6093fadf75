import { listInstances } from "@/lib/server/core/instances";
import { invocationOf } from "@/lib/server/core/invocation";
import { routes } from "@/lib/server/http/context";
import { checkFleet } from "@/lib/server/operation/check-fleet";

export const operation = routes.operation.router({
  checks: routes.operation.checks.handler(async ({ context: { app } }) => ({
    items: await checkFleet(app.db, app.settings, {
      liveHosts: app.desk.liveHosts,
      backups: await app.backups.status(),
    }),
  })),
  invocation: routes.operation.invocation.handler(({ context }) => invocationOf(context.app.settings)),
  instances: routes.operation.instances.handler(async ({ context }) => ({
    items: await listInstances(context.store.db),
  })),
});
