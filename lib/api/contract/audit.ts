import * as z from "zod";
import {
  idSchema,
  instantSchema,
  line,
  pageOf,
  paging,
  reasonSchema,
  receiptSchema,
  route,
  rowNumberSchema,
  searchSchema,
  streamSchema,
} from "./base";
import { confirming, previewPaging, previewSchema } from "./previews";

export const auditEntrySchema = z.object({
  number: z.int(),
  at: z.string(),
  actor: z.string(),
  action: z.string().describe("Subject and verb, such as vehicle.transfer"),
  subjectId: z.string().nullable(),
  summary: z.string(),
  reason: z.string(),
  before: z.unknown(),
  after: z.unknown(),
  undoable: z.boolean().describe("It is of a kind that can be undone, and has not been"),
  undoes: z.int().nullable(),
  undoneBy: z.int().nullable(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const auditFilterSchema = z.object({
  search: searchSchema.optional().describe("Words in the summary, the reason or the actor's name"),
  action: line(60).optional().describe("An action, or its subject alone: grant.revoke, or grant"),
  actorId: idSchema.optional(),
  subjectId: idSchema.optional(),
  vehicleId: idSchema.optional(),
  characterId: idSchema.optional(),
  from: instantSchema.optional(),
  to: instantSchema.optional(),
});
export type AuditFilter = z.infer<typeof auditFilterSchema>;

export const audit = {
  list: route("inspect", "GET /audit", "List changes, newest first")
    .input(auditFilterSchema.extend(paging))
    .output(pageOf(auditEntrySchema)),
  export: route("inspect", "GET /audit.csv", "Download changes as CSV")
    .route({ outputStructure: "detailed" })
    .input(auditFilterSchema)
    .output(streamSchema),
  previewUndo: route("administer", "GET /audit/{change}/undo", "Preview an undo")
    .input(z.object({ change: rowNumberSchema, ...previewPaging }))
    .output(previewSchema),
  undo: route("administer", "POST /audit/{change}/undo", "Undo a change, unless later ones conflict")
    .input(z.object({ change: rowNumberSchema, reason: reasonSchema.optional(), ...confirming }))
    .output(receiptSchema),
};
