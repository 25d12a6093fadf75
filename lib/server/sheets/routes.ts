import { Readable } from "node:stream";
import type { ImportEvent } from "@/lib/api/contract/sheets";
import { routes } from "@/lib/server/http/context";
import { exportSheet } from "./export";
import { importSheet, previewSheet } from "./import";

export const sheets = routes.sheets.router({
  preview: routes.sheets.preview.handler(({ input, context }) => previewSheet(context.app.db, input)),

  // The import runs to its end even if its reader leaves.
  import: routes.sheets.import.handler(async function* ({ input, context }) {
    const progress = new Readable({ objectMode: true, read() {} });
    const finished = importSheet(context, input, (event) => progress.push(event));
    const end = (): boolean => progress.push(null);
    finished.then(end, end);
    yield* progress as AsyncIterable<ImportEvent>;
    const report = await finished.catch((error: unknown) => Promise.reject(context.explain(error)));
    yield { type: "finished", report };
  }),

  export: routes.sheets.export.handler(({ input, context }) => exportSheet(context.app.db, input.kind)),
});
