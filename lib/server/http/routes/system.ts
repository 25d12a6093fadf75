import { checkHealth } from "@/lib/server/core/health";
import { readOverview } from "@/lib/server/fleet/overview";
import { searchEverything } from "@/lib/server/fleet/search";
import { countDisagreements } from "@/lib/server/hosts/disagreements/list";
import { identifyStaff } from "@/lib/server/staff/identify";
import { routes } from "@/lib/server/http/context";
import { openApiDocument } from "@/lib/server/http/openapi";
import { searchStaff } from "@/lib/server/staff/staff";

let document: ReturnType<typeof openApiDocument> | undefined;

export const system = routes.system.router({
  overview: routes.system.overview.handler(async ({ context: { store } }) => ({
    ...(await readOverview(store.db)),
    disagreements: await countDisagreements(store.db),
  })),
  search: routes.system.search.handler(({ input, context }) =>
    searchEverything(context.store.db, input.search, context.caller.roles, searchStaff),
  ),

  health: routes.system.health.handler(({ context }) => checkHealth(context.store, context.app.settings.dataFolder)),
  openapi: routes.system.openapi.handler(async () => ({ ...(await (document ??= openApiDocument())) })),

  events: routes.system.events.handler(({ input, context: { app, caller, headers } }) => ({
    // The last header keeps nginx from holding events back.
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
    },
    body: app.events.open({
      roles: caller.roles,
      topics: input.topics?.split(","),
      currentRoles: async () => (await identifyStaff(app, headers))?.roles ?? null,
    }),
  })),
});
