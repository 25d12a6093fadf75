import type { Api, Inputs } from "@/lib/api/contract";
import type { ImportEvent, SheetPreview, SheetReport } from "@/lib/api/contract/sheets";
import type { SheetKind } from "@/lib/formats/csv/limits";

type Send<Route extends "preview" | "import", Answer> = (
  kind: SheetKind,
  text: BlobPart,
  options?: Partial<Inputs["sheets"][Route]>,
) => Promise<Answer>;

interface Sheets {
  preview: Send<"preview", SheetPreview>;
  importSheet: Send<"import", SheetReport & { events: ImportEvent[] }>;
  exported(kind: SheetKind): Promise<string>;
}

const asFile = (text: BlobPart): File => new File([text], "sheet.csv", { type: "text/csv" });

export function sheetsOf({ api, fetch }: { api: Api; fetch: (route: string) => Promise<Response> }): Sheets {
  return {
    preview: (kind, text, options) => api.sheets.preview({ kind, file: asFile(text), ...options }),
    async importSheet(kind, text, options) {
      const events = [];
      for await (const event of await api.sheets.import({ kind, file: asFile(text), ...options })) {
        events.push(event);
        if (event.type === "finished") return { ...event.report, events };
      }
      throw new Error("The import did not finish.");
    },
    // Not `text()`, which drops the byte order mark.
    exported: async (kind) => Buffer.from(await (await fetch(`/sheets/${kind}`)).arrayBuffer()).toString(),
  };
}
