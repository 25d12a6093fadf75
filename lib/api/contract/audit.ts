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
import { levelSchema, namedSchema, vehicleRefSchema } from "./refs";

export const auditEntrySchema = z.object({
  number: z.int(),
  at: z.string(),
  actor: z.string(),
  actorCharacterId: z.string().nullable().describe("The character who acted, where a game server named one"),
  action: z.string().describe("Subject and verb, such as vehicle.transfer"),
  subjectId: z.string().nullable(),
  summary: z.string(),
  reason: z.string(),
  before: z.unknown(),
  after: z.unknown(),
  truncated: z
    .boolean()
    .describe("Before and after hold at most 50 rows of a kind, and there may be more: see /audit/{change}/rows"),
  earlierSeason: z
    .boolean()
    .describe("A new season has cleared what it was about: it cannot be undone, and its rows are only in the backup"),
  undoable: z.boolean().describe("It is of a kind that can be undone, and has not been"),
  undoes: z.int().nullable(),
  undoneBy: z.int().nullable(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const affectedRowSchema = z.object({
  type: z.enum(["ownership", "grant", "membership", "impound", "character", "vehicle"]),
  outcome: z
    .enum(["started", "ended", "added", "removed", "changed", "saved"])
    .describe(`"saved" is added or changed, where the values were not kept`),
  vehicle: vehicleRefSchema.nullable(),
  character: namedSchema.nullable(),
  group: namedSchema.nullable(),
  level: levelSchema.nullable(),
  before: z.record(z.string(), z.unknown()).nullable(),
  after: z.record(z.string(), z.unknown()).nullable(),
});
export type AffectedRow = z.infer<typeof affectedRowSchema>;

const auditFilterSchema = z.object({
  search: searchSchema
    .optional()
    .describe(
      "Words in the summary, the reason or the actor's name; the name of anything affected; or a number, as #12",
    ),
  action: line(60).optional().describe("An action, or its subject alone: grant.revoke, or grant"),
  actorId: idSchema.optional(),
  subjectId: idSchema.optional(),
  vehicleId: idSchema.optional(),
  characterId: idSchema.optional(),
  groupId: idSchema.optional(),
  from: instantSchema.optional(),
  to: instantSchema.optional().describe("Without a fraction, all of that second"),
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
  rows: route("inspect", "GET /audit/{change}/rows", "List every row that a change affected, under today's names")
    .input(z.object({ change: rowNumberSchema, ...paging }))
    .output(pageOf(affectedRowSchema).extend({ total: z.int() })),
  previewUndo: route("administer", "GET /audit/{change}/undo", "Preview an undo")
    .input(z.object({ change: rowNumberSchema, ...previewPaging }))
    .output(previewSchema),
  undo: route("administer", "POST /audit/{change}/undo", "Undo a change, unless later ones conflict")
    .input(z.object({ change: rowNumberSchema, reason: reasonSchema.optional(), ...confirming }))
    .output(receiptSchema),
};
