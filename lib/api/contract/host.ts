// What game servers call. hosts.ts is how staff manage them.
import * as z from "zod";
import { SEATS } from "@/lib/vehicle/seats";
import { COMMAND_KINDS } from "@/lib/diagnosis/commands";
import { REPORT_LIMITS } from "@/lib/diagnosis/limits";
import {
  omittable,
  refuseRepeatedIds,
  reportedIdSchema,
  reportedText,
  reportSchema,
} from "@/lib/diagnosis/report-schema";
import { offsetsSchema } from "@/lib/vehicle/schemas";
import { bodySchema } from "@/lib/space/schemas";
import { byId, idSchema, line, nameSchema, receiptSchema, route } from "./base";
import { steamIdSchema } from "./characters";
import { levelSchema, namedSchema } from "./refs";

export const MAX_UPLOAD_ROWS = 1000;

const fleetVehicleSchema = z.object({
  id: z.string(),
  plate: z.string().nullable(),
  model: namedSchema.nullable(),
  ownerId: z.string().nullable(),
  offsets: offsetsSchema.nullable().describe("The model's published layout with the vehicle's overrides applied"),
  access: z
    .array(z.object({ characterId: z.string(), level: levelSchema, until: z.string().nullable() }))
    .describe("Grants in force, with groups flattened to their members. The owner needs none"),
});
export type FleetVehicle = z.infer<typeof fleetVehicleSchema>;

const fleetPageSchema = z.object({
  reset: z.boolean().describe("This is the first page of a snapshot, which replaces all that the host holds"),
  vehicles: z.array(fleetVehicleSchema),
  removed: z.array(z.string()),
  cursor: z.string(),
  more: z.boolean().describe("Ask again at once"),
});
export type FleetPage = z.infer<typeof fleetPageSchema>;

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

export const heldSeatSchema = z.object({ vehicle: reportedIdSchema, seat: z.enum(SEATS) });

export const assumptionSchema = z.object({
  bootId: reportedIdSchema,
  seats: z.array(heldSeatSchema).max(2 * REPORT_LIMITS.vehicles),
  attachedTo: reportedIdSchema.nullable(),
});

const hostReportSchema = z.object({
  bootId: reportedIdSchema.describe("New each time the host starts"),
  sequence: z.int().min(0).describe("Higher with each report of a boot"),
  simulated: z.boolean().default(false),
  supports: z.array(reportedText(40)).max(20).default([]).describe("The commands that it carries out"),
  acknowledgements: z
    .array(
      z.object({ id: reportedIdSchema, outcome: z.enum(["done", "refused"]), detail: omittable(reportedText(500)) }),
    )
    .max(REPORT_LIMITS.acknowledgements)
    .default([]),
  ...reportSchema.shape,
});
export type HostReport = z.infer<typeof hostReportSchema>;

const deliveredCommandSchema = z.object({
  id: z.string(),
  kind: z.enum(COMMAND_KINDS),
  character: z.string(),
  seat: heldSeatSchema.nullable().describe("The seat that free-seat frees"),
  assumes: assumptionSchema.describe("Refuse the command unless all of this still holds"),
  expiresIn: z.number().describe("Seconds, from when the report was sent"),
});
export type DeliveredCommand = z.infer<typeof deliveredCommandSchema>;

export const host = {
  fleet: route("host", "GET /host/fleet", "Fetch the fleet: a snapshot in pages, and from then on its changes")
    .input(
      z.object({
        cursor: z.string().max(2000).optional().describe("From the answer before; leave out to start"),
        limit: z.int().min(1).max(500).default(200),
      }),
    )
    .output(fleetPageSchema),
  models: route("host", "GET /host/models", "List the models, with their collision bodies").output(
    z.object({ items: z.array(namedSchema.extend({ body: bodySchema.nullable() })) }),
  ),
  access: route("host", "GET /host/access", "Ask whether a character has a level on a vehicle")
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
    .meta({ maxBodyBytes: REPORT_LIMITS.bytes })
    .input(z.compile(hostReportSchema))
    .output(
      z.object({
        accepted: z.boolean().describe("False for a late or repeated report, which is ignored"),
        commands: z.array(deliveredCommandSchema),
      }),
    ),
};
