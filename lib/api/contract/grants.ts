import * as z from "zod";
import {
  directionSchema,
  idSchema,
  instantSchema,
  pageOf,
  paging,
  reasonSchema,
  receiptSchema,
  route,
  rowNumberSchema,
  searchSchema,
} from "./base";
import { characterFilterSchema } from "./characters";
import { confirming, previewPaging, previewSchema } from "./previews";
import { editing, granteeSchema, levelSchema, vehicleRefSchema, versionSchema } from "./refs";
import { vehicleFilterSchema } from "./vehicles";

export const MAX_BULK_GRANTS = 100_000;
export const ENDING_SOON_DAYS = 7;

export const grantSchema = z.object({
  id: z.int(),
  version: versionSchema,
  vehicle: vehicleRefSchema,
  grantee: granteeSchema,
  level: levelSchema,
  expiresAt: z.string().nullable(),
  reason: z.string(),
  givenAt: z.string(),
  givenBy: z.string(),
  status: z.enum(["active", "expired", "revoked", "replaced", "transferred", "removed"]),
  endedAt: z.string().nullable(),
  endedBy: z.string().nullable(),
});
export type Grant = z.infer<typeof grantSchema>;

export const grantFilterSchema = z.object({
  search: searchSchema.optional(),
  vehicleId: idSchema.optional(),
  characterId: idSchema.optional(),
  groupId: idSchema.optional(),
  level: levelSchema.optional(),
  status: z
    .enum(["active", "ending", "expired", "ended", "all"])
    .default("active")
    .describe(`"ending" is within ${ENDING_SOON_DAYS} days; "ended" is by a change, such as a revocation`),
});
export type GrantFilter = z.infer<typeof grantFilterSchema>;

export type Selection<Id, Filter> = { ids: Id[] } | { matching: Filter; except?: Id[] };

function selection<Id extends z.ZodType, Filter extends z.ZodType>(
  id: Id,
  matching: Filter,
): z.ZodUnion<
  readonly [
    z.ZodObject<{ ids: z.ZodArray<Id> }>,
    z.ZodObject<{ matching: Filter; except: z.ZodOptional<z.ZodArray<Id>> }>,
  ]
> {
  const ids = z.array(id).max(10_000);
  return z.union([z.object({ ids: ids.min(1) }), z.object({ matching, except: ids.optional() })]);
}

const bulk = {
  reason: reasonSchema.optional(),
  dryRun: z.boolean().default(false),
  expectedCount: z.int().optional().describe("The count of a preview; the action is refused if it is now another"),
  ...confirming,
  ...previewPaging,
};

const bulkResultSchema = z.object({
  count: z.int().describe("Grants given, extended or revoked"),
  skipped: z.int().describe("Selected, but already as asked, ended, or on an impounded vehicle"),
  sample: z
    .array(
      z.object({
        vehicle: vehicleRefSchema,
        grantee: granteeSchema,
        level: levelSchema,
        expiresAt: z.string().nullable().describe("After the action; for a revocation, the end that it had"),
      }),
    )
    .describe("The first 50"),
  preview: previewSchema.nullable().describe("Null unless it is a dry run"),
  receipt: receiptSchema.nullable().describe("Null in a dry run"),
});
export type BulkResult = z.infer<typeof bulkResultSchema>;

const byNumber = z.object({ id: rowNumberSchema });
const grantEdit = byNumber.extend({
  level: levelSchema.optional(),
  expiresAt: instantSchema.nullish(),
  reason: reasonSchema.optional(),
  ...editing,
});
export const grantSelection = selection(rowNumberSchema, grantFilterSchema);
const grantWithReceipt = grantSchema.extend({ receipt: receiptSchema });

export const grants = {
  list: route("use", "GET /grants", "List grants")
    .input(
      grantFilterSchema.extend({
        sort: z.enum(["given", "ends"]).default("given"),
        direction: directionSchema.default("desc"),
        ...paging,
      }),
    )
    .output(pageOf(grantSchema)),
  create: route("administer", "POST /grants", "Give a grant to a character or a group")
    .input(
      z
        .object({
          vehicleId: idSchema,
          characterId: idSchema.optional(),
          groupId: idSchema.optional(),
          level: levelSchema,
          expiresAt: instantSchema.nullish(),
          reason: reasonSchema.default(""),
        })
        .refine(({ characterId, groupId }) => (characterId === undefined) !== (groupId === undefined), {
          path: ["characterId"],
          message: "Choose one character or one group.",
        }),
    )
    .output(grantWithReceipt),
  previewUpdate: route("administer", "POST /grants/{id}/preview-update", "Preview an edit of a grant")
    .meta({ allowsReadOnlyToken: true })
    .input(grantEdit.extend(previewPaging))
    .output(previewSchema),
  update: route("administer", "PATCH /grants/{id}", "Replace a grant with an edited one, which has a new id")
    .input(grantEdit.extend(confirming))
    .output(grantWithReceipt),
  previewRevoke: route("administer", "GET /grants/{id}/revoke", "Preview a revocation")
    .input(byNumber.extend(previewPaging))
    .output(previewSchema),
  revoke: route("administer", "DELETE /grants/{id}", "Revoke a grant")
    .input(byNumber.extend({ reason: reasonSchema.optional(), ...confirming }))
    .output(receiptSchema),
  bulkGive: route("administer", "POST /bulk/grant", "Grant many vehicles to many characters, or to a group")
    .input(
      z.object({
        vehicles: selection(idSchema, vehicleFilterSchema),
        to: z.union([
          z.object({ characters: selection(idSchema, characterFilterSchema) }),
          z.object({ groupId: idSchema }),
        ]),
        level: levelSchema,
        expiresAt: instantSchema.nullish(),
        ...bulk,
      }),
    )
    .output(bulkResultSchema),
  bulkExtend: route("administer", "POST /bulk/extend", "Extend many grants; none is shortened")
    .input(
      z.object({
        grants: grantSelection,
        extension: z.union([
          z.object({ until: instantSchema.nullable().describe("Null for no end") }),
          z.object({
            byHours: z.number().positive().max(100_000).describe("From its end, or from now if it has expired"),
          }),
        ]),
        ...bulk,
      }),
    )
    .output(bulkResultSchema),
  bulkRevoke: route("administer", "POST /bulk/revoke", "Revoke many grants")
    .input(z.object({ grants: grantSelection, ...bulk }))
    .output(bulkResultSchema),
};
