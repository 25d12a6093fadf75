import { eventIterator } from "@orpc/contract";
import * as z from "zod";
import { MAX_SHEET_BYTES, MAX_SHEET_COLUMNS, SHEET_KINDS } from "@/lib/formats/csv/limits";
import { line, reasonSchema, receiptSchema, route, streamSchema, zoneSchema } from "./base";
import { confirming, previewPaging, previewSchema } from "./previews";

const kind = z.enum(SHEET_KINDS, "Choose characters, vehicles or grants.");
const columnSchema = z.object({
  title: z.string().max(200).describe("As the file has it"),
  readAs: line(60).describe("A column of this kind of sheet, such as Expires; empty if it is not used"),
});
const upload = z.object({
  kind,
  file: z.file("Choose a CSV file."),
  zone: zoneSchema.default("UTC").describe("For dates and times that name none"),
  dateOrder: z.enum(["day-first", "month-first"]).optional().describe("Settles dates such as 03/04/2031"),
  encoding: line(40).optional().describe("Such as windows-1252; UTF-8 if left out. A byte order mark outranks it"),
  columns: z
    .array(columnSchema)
    .max(MAX_SHEET_COLUMNS)
    .optional()
    .describe("What columns hold, where their titles do not say"),
  maxRows: z
    .int()
    .min(0)
    .optional()
    .describe("Report only this many rows; errors are all reported, and a fresh preview is whole"),
});
const uploadLimit = { maxBodyBytes: MAX_SHEET_BYTES + 64 * 1024 };

const reportSchema = z.object({
  kind,
  zone: z.string(),
  columns: z.array(z.object({ title: z.string(), readAs: z.string() })).describe("How each column was read"),
  counts: z.object({ create: z.int(), change: z.int(), skip: z.int() }),
  rows: z.array(z.record(z.string(), z.string().nullable())).describe("The sheet as understood"),
  plan: z
    .array(z.object({ row: z.int(), action: z.enum(["create", "change", "skip"]), note: z.string() }))
    .describe("One for each of rows; row is its number in the file"),
  errors: z.array(z.object({ row: z.int().nullable(), column: z.string().nullable(), message: z.string() })),
  notes: z
    .array(z.string())
    .describe("What was read past, such as a column that is not used, and what else the import does"),
  receipt: receiptSchema.nullable().describe("Null unless the sheet was applied"),
});
export type SheetReport = z.infer<typeof reportSchema>;

const sheetPreviewSchema = reportSchema.extend({
  losses: previewSchema.shape.losses.describe("Who loses which access"),
  fingerprint: previewSchema.shape.fingerprint,
});
export type SheetPreview = z.infer<typeof sheetPreviewSchema>;

const progressSchema = z.object({
  type: z.literal("progress"),
  stage: z.enum(["reading", "checking", "writing", "saving"]),
  done: z.int(),
  total: z.int().describe("0 until the sheet has been read"),
});
export type ImportProgress = z.infer<typeof progressSchema>;

const importEventSchema = z.discriminatedUnion("type", [
  progressSchema,
  z.object({ type: z.literal("finished"), report: reportSchema }),
]);
export type ImportEvent = z.infer<typeof importEventSchema>;

export const sheets = {
  preview: route("administer", "POST /sheets/{kind}/preview", "See what an import would create, change and skip")
    .meta({ ...uploadLimit, allowsReadOnlyToken: true })
    .input(upload.extend(previewPaging))
    .output(sheetPreviewSchema),
  import: route("administer", "POST /sheets/{kind}", "Import a sheet, all or nothing, with progress as events")
    .meta(uploadLimit)
    .input(upload.extend({ reason: reasonSchema.optional(), ...confirming }))
    .output(eventIterator(importEventSchema)),
  export: route("inspect", "GET /sheets/{kind}", "Download a sheet")
    .route({ outputStructure: "detailed" })
    .input(z.object({ kind }))
    .output(streamSchema),
};
