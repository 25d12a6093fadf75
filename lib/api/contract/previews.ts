import * as z from "zod";
import { PREVIEW_PAGE_SIZE } from "@/lib/api/page-sizes";
import { byId, reasonSchema, searchSchema } from "./base";
import { levelSchema, namedSchema, vehicleRefSchema } from "./refs";

/** For the input of a write that has a preview. */
export const confirming = {
  fingerprint: z
    .string()
    .max(100)
    .optional()
    .describe("A preview's. If the effect is now another, the answer is 409 with a fresh preview in data.preview"),
};

const previewPageSchema = z.object({
  search: searchSchema.optional().describe("List only the losses and changes with these words in a name, plate or id"),
  offset: z.int().min(0).optional().describe("Losses and changes to skip"),
  limit: z.int().min(1).max(10_000).optional().describe(`Of each list; ${PREVIEW_PAGE_SIZE} if left out`),
});
export type PreviewPage = z.infer<typeof previewPageSchema>;

/** For the input of a preview. The fingerprint is of the whole effect, whichever page is asked for. */
export const previewPaging = previewPageSchema.shape;

/** The inputs of a preview and of its write, for a change to one vehicle, character or group. */
export const previewOfOne = byId.extend(previewPaging);
export const changeOfOne = byId.extend({ reason: reasonSchema.optional(), ...confirming });

const lossSchema = z.object({
  character: namedSchema,
  vehicle: vehicleRefSchema,
  level: levelSchema,
  wasOwner: z.boolean(),
  group: namedSchema.nullable().describe("The group that it was held through"),
  keeps: z
    .object({ level: levelSchema, expiresAt: z.string().nullable() })
    .nullable()
    .describe("The best access that is left: a lower level, an earlier end, or a grant in place of ownership"),
});
export type Loss = z.infer<typeof lossSchema>;

const rowChangeSchema = z.object({
  type: z.enum(["ownership", "grant", "membership", "impound"]),
  outcome: z.enum(["ends", "starts", "changes"]),
  vehicle: vehicleRefSchema.nullable(),
  character: namedSchema.nullable(),
  group: namedSchema.nullable(),
  level: levelSchema.nullable(),
  expiresAt: z.string().nullable().describe("Afterwards; for a grant that ends, the end that it had"),
});
export type RowChange = z.infer<typeof rowChangeSchema>;

const counts = { total: z.int(), matching: z.int().describe("Of the total, those that the search finds") };

export const previewSchema = z.object({
  losses: z.object({
    ...counts,
    characters: z.int().describe("How many characters lose something"),
    items: z.array(lossSchema).describe("One for each character and vehicle"),
  }),
  notes: z.array(z.string()).describe("The rest of the effect, such as what cannot be brought back"),
  changes: z.object({ ...counts, items: z.array(rowChangeSchema) }),
  unchanged: z.string().nullable().describe("Why nothing would change, if so"),
  fingerprint: z.string().describe("Send it with the write, to apply this effect or none"),
});
export type Preview = z.infer<typeof previewSchema>;
