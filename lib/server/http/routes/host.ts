import { receiveReport } from "@/lib/server/hosts/desk/receive-report";
import { fleetPage, modelsWithBodies } from "@/lib/server/hosts/feed";
import { statePage } from "@/lib/server/hosts/state/page";
import { routes } from "@/lib/server/http/context";
import { hostWrites } from "./host-writes";

/** Runs before the report is validated, which is most of its cost. */
const rateLimited = routes.use(async ({ context, next }) => {
  await context.app.reportLimiter.count(context.caller.id!);
  return next();
});

export const host = routes.host.router({
  report: rateLimited.host.report.handler(({ input, context: { app, caller } }) => {
    const reply = receiveReport(app.desk, caller.id!, input);
    app.metrics?.countReport(reply.accepted);
    return reply;
  }),
  fleet: routes.host.fleet.handler(({ input, context }) =>
    fleetPage(context.app.db, context.caller.id!, input.cursor, input.limit),
  ),
  state: routes.host.state.handler(({ input, context }) =>
    statePage(context.app.db, context.caller.id!, input.cursor, input.limit),
  ),
  models: routes.host.models.handler(({ context }) => modelsWithBodies(context.app.db)),
  access: routes.host.access.handler(({ input, context }) => context.app.hostAccess.answer(input)),
  ...hostWrites,
});
