import { routes } from "@/lib/server/http/context";
import { downloadCsv } from "@/lib/server/http/download";
import { exportSheet } from "@/lib/server/sheets/export";
import { importWithProgress, previewSheet } from "@/lib/server/sheets/import";

export const sheets = routes.sheets.router({
  preview: routes.sheets.preview.handler(({ input, context }) => previewSheet(context.store.db, input)),
  import: routes.sheets.import.handler(({ input, context }) => importWithProgress(context, input, context.explain)),
  export: routes.sheets.export.handler(async ({ input: { kind }, context }) =>
    downloadCsv(kind, await exportSheet(context.store.db, kind)),
  ),
});
