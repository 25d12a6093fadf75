import { applying, previewing } from "@/lib/server/fleet/previews/preview";
import { routes } from "@/lib/server/http/context";
import { listEntries } from "./entries";
import { exportEntries } from "./export";
import { countAffectedRows, listAffectedRows } from "./rows";
import { undo } from "@/lib/server/fleet/undo/undo";

export const audit = routes.audit.router({
  list: routes.audit.list.handler(({ input, context }) => listEntries(context.app.db, input)),
  export: routes.audit.export.handler(({ input, context }) => exportEntries(context.app.db, input)),
  rows: routes.audit.rows.handler(async ({ input, context: { app } }) => ({
    ...(await listAffectedRows(app.db, input)),
    total: await countAffectedRows(app.db, input.change),
  })),
  previewUndo: routes.audit.previewUndo.handler(previewing(undo)),
  undo: routes.audit.undo.handler(applying(undo)),
});
