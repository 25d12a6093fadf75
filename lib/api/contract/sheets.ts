import { eventIterator } from "@orpc/contract";
import * as z from "zod";
import { MAX_SHEET_BYTES, SHEET_KINDS } from "@/lib/formats/csv/limits";
import { reasonSchema, receiptSchema, route, streamSchema, zoneSchema } from "./base";

const kind = z.enum(SHEET_KINDS, "Choose characters, vehicles or grants.");
const upload = z.object({
  kind,
  file: z.file("Choose a CSV file."),
  zone: zoneSchema.default("UTC").describe("For dates and times that name none"),
  dateOrder: z.enum(["day-first", "month-first"]).optional().describe("Settles dates such as 03/04/2031"),
  maxRows: z.int().min(0).optional().describe("Report only this many rows; errors are all reported"),
});
const uploadLimit = { maxBodyBytes: MAX_SHEET_BYTES + 4096 };

const reportSchema = z.object({
  kind,
  zone: z.string(),
  counts: z.object({ create: z.int(), change: z.int(), skip: z.int() }),
  rows: z.array(z.record(z.string(), z.string().nullable())).describe("The sheet as understood"),
  plan: z
    .array(z.object({ row: z.int(), action: z.enum(["create", "change", "skip"]), note: z.string() }))
    .describe("One for each of rows; row is its number in the file"),
  errors: z.array(z.object({ row: z.int().nullable(), column: z.string().nullable(), message: z.string() })),
  notes: z.array(z.string()).describe("What was read past, such as a column that Motorpool does not use"),
  receipt: receiptSchema.nullable().describe("Null unless the sheet was applied"),
});
export type SheetReport = z.infer<typeof reportSchema>;

const importEventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("progress"), stage: z.enum(["checking", "writing"]), done: z.int(), total: z.int() }),
  z.object({ type: z.literal("finished"), report: reportSchema }),
]);
export type ImportEvent = z.infer<typeof importEventSchema>;

export const sheets = {
  preview: route("administer", "POST /sheets/{kind}/preview", "See what an import would create, change and skip")
    .meta(uploadLimit)
    .input(upload)
    .output(reportSchema),
  import: route("administer", "POST /sheets/{kind}", "Import a sheet, all or nothing, with progress as events")
    .meta(uploadLimit)
    .input(upload.extend({ reason: reasonSchema.optional() }))
    .output(eventIterator(importEventSchema)),
  export: route("inspect", "GET /sheets/{kind}", "Download a sheet")
    .route({ outputStructure: "detailed" })
    .input(z.object({ kind }))
    .output(streamSchema),
};
