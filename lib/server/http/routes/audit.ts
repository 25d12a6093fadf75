import { listEntries } from "@/lib/server/audit/entries";
import { exportEntries } from "@/lib/server/audit/export";
import { countAffectedRows, listAffectedRows } from "@/lib/server/audit/rows";
import { routes } from "@/lib/server/http/context";
import { downloadCsv } from "@/lib/server/http/download";
import { undoRoutes } from "./undo";

export const audit = routes.audit.router({
  list: routes.audit.list.handler(({ input, context }) => listEntries(context.store.db, input)),
  export: routes.audit.export.handler(async ({ input, context }) =>
    downloadCsv("audit", await exportEntries(context.store.db, input)),
  ),
  rows: routes.audit.rows.handler(async ({ input, context: { store } }) => ({
    ...(await listAffectedRows(store.db, input)),
    total: await countAffectedRows(store.db, input.change),
  })),
  ...undoRoutes,
});
