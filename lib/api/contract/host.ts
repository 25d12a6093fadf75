// What game servers call. hosts.ts is how staff manage them.
import * as z from "zod";
import { deliveredCommandSchema } from "@/lib/protocol/command-schema";
import { fleetPageSchema } from "@/lib/protocol/feed";
import { REPORT_LIMITS } from "@/lib/protocol/limits";
import { hostReportSchema, refuseRepeatedIds } from "@/lib/protocol/report-schema";
import { bodySchema } from "@/lib/space/schemas";
import { byId, idSchema, line, nameSchema, receiptSchema, route } from "./base";
import { steamIdSchema } from "./characters";
import { levelSchema, namedSchema } from "./refs";

export const MAX_UPLOAD_ROWS = 1000;

function upload<Row extends z.ZodType<{ id: string }>>(row: Row): z.ZodArray<Row> {
  return z.array(row).max(MAX_UPLOAD_ROWS).superRefine(refuseRepeatedIds);
}

const uploadedVehicleSchema = z.object({
  id: idSchema,
  plate: line(24).nullish(),
  model: line(120).nullish().describe("A model's name or id"),
  ownerId: idSchema.nullish(),
});
export type UploadedVehicle = z.infer<typeof uploadedVehicleSchema>;

const uploadReceiptSchema = z.object({
  change: z.int().nullable(),
  added: z.int(),
  updated: z.int(),
  notes: z.array(z.object({ id: z.string(), message: z.string() })).describe("What was not taken as it was sent"),
});
export type UploadReceipt = z.infer<typeof uploadReceiptSchema>;

export const host = {
  fleet: route("host", "GET /host/fleet", "Fetch the fleet: a snapshot in pages, and from then on its changes")
    .meta({ allowsReadOnlyKey: true })
    .input(
      z.object({
        cursor: z.string().max(2000).optional().describe("From the answer before; leave out to start"),
        limit: z.int().min(1).max(500).default(200),
      }),
    )
    .output(fleetPageSchema),
  models: route("host", "GET /host/models", "List the models, with their collision bodies")
    .meta({ allowsReadOnlyKey: true })
    .output(z.object({ items: z.array(namedSchema.extend({ body: bodySchema.nullable() })) })),
  access: route("host", "GET /host/access", "Ask whether a character has a level on a vehicle")
    .meta({ allowsReadOnlyKey: true })
    .input(z.object({ characterId: idSchema, vehicleId: idSchema, level: levelSchema }))
    .output(z.object({ allowed: z.boolean(), heldLevel: levelSchema.nullable(), sentence: z.string() })),
  uploadCharacters: route("host", "POST /host/characters", "Add characters, or update their names and Steam IDs")
    .input(
      z.object({ characters: upload(z.object({ id: idSchema, name: nameSchema, steamId: steamIdSchema.nullish() })) }),
    )
    .output(uploadReceiptSchema),
  uploadVehicles: route("host", "POST /host/vehicles", "Add vehicles with their owners, or fill in what they lack")
    .input(z.object({ vehicles: upload(uploadedVehicleSchema) }))
    .output(uploadReceiptSchema),
  sell: route("host", "POST /host/vehicles/{id}/sales", "Record a purchase or sale")
    .input(
      byId.extend({
        saleId: idSchema.describe("The host's own id for this sale, the same in a retry"),
        buyerId: idSchema.nullable().describe("Null for a sale to the game itself"),
        expectedOwnerId: idSchema.nullable().describe("The sale is refused if the owner is now another"),
      }),
    )
    .output(receiptSchema),
  removeVehicle: route("host", "DELETE /host/vehicles/{id}", "Record that a vehicle was deleted")
    .input(byId)
    .output(receiptSchema),
  removeCharacter: route("host", "DELETE /host/characters/{id}", "Record that a character was deleted")
    .input(byId)
    .output(receiptSchema),
  report: route("host", "POST /host/reports", "Report who is where, and receive commands")
    .meta({ maxBodyBytes: REPORT_LIMITS.bytes, allowsReadOnlyKey: true })
    .input(z.compile(hostReportSchema))
    .output(
      z.object({
        accepted: z.boolean().describe("False for a late or repeated report, which is ignored"),
        commands: z.array(deliveredCommandSchema),
      }),
    ),
};
