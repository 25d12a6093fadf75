import { routes } from "@/lib/server/http/context";
import { undoRoutes } from "@/lib/server/http/routes/undo";
import { listEntries } from "./entries";
import { exportEntries } from "./export";
import { countAffectedRows, listAffectedRows } from "./rows";

export const audit = routes.audit.router({
  list: routes.audit.list.handler(({ input, context }) => listEntries(context.app.db, input)),
  export: routes.audit.export.handler(({ input, context }) => exportEntries(context.app.db, input)),
  rows: routes.audit.rows.handler(async ({ input, context: { app } }) => ({
    ...(await listAffectedRows(app.db, input)),
    total: await countAffectedRows(app.db, input.change),
  })),
  ...undoRoutes,
});
