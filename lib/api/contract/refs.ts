import * as z from "zod";
import { LEVELS } from "@/lib/access/levels";

export const levelSchema = z.enum(LEVELS, "Choose Use, Passenger or Drive.");

/** A character, group or model, as other things mention it. */
export const namedSchema = z.object({ id: z.string(), name: z.string() });
export type Named = z.infer<typeof namedSchema>;

export const vehicleRefSchema = z.object({ id: z.string(), plate: z.string().nullable() });
export type VehicleRef = z.infer<typeof vehicleRefSchema>;

export const granteeSchema = namedSchema.extend({ type: z.enum(["character", "group"]) });
export type Grantee = z.infer<typeof granteeSchema>;

export const versionSchema = z.int().describe("Send it back with an edit");

/** For the input of an edit. */
export const editing = {
  version: z
    .int32()
    .min(0)
    .optional()
    .describe(
      "The version that was read. If someone has since changed a field that is sent, the answer is 409 EDIT_CONFLICT, with `data.changes` and `data.current`",
    ),
};

export const archivable = {
  version: versionSchema,
  demo: z.boolean(),
  createdAt: z.string(),
  removedAt: z.string().nullable(),
};
