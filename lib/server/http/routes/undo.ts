import type { ParsedInputs } from "@/lib/api/contract";
import type { Change } from "@/lib/server/core/changes/write";
import type { Outcome } from "@/lib/server/fleet/previews/preview";
import { undo } from "@/lib/server/fleet/undo/undo";
import { routes } from "@/lib/server/http/context";
import { previewHandler, writeHandler } from "@/lib/server/http/preview-handlers";
import { undoImportedRows } from "@/lib/server/sheets/undo";

const undoAnyChange = (change: Change, input: ParsedInputs["audit"]["undo"]): Promise<Outcome> =>
  undo(change, input, undoImportedRows);

/** Part of the audit log's routes. */
export const undoRoutes = {
  previewUndo: routes.audit.previewUndo.handler(previewHandler(undoAnyChange)),
  undo: routes.audit.undo.handler(writeHandler(undoAnyChange)),
};
