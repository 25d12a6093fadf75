// The fleet as a host fetches it: a snapshot in pages, and then its changes.
import * as z from "zod";
import { LEVELS } from "@/lib/access/levels";
import { offsetsSchema } from "@/lib/vehicle/schemas";

export const fleetVehicleSchema = z.object({
  id: z.string(),
  plate: z.string().nullable(),
  model: z.object({ id: z.string(), name: z.string() }).nullable(),
  ownerId: z.string().nullable().describe("Null also while the vehicle is impounded, or owned by a group"),
  offsets: offsetsSchema.nullable().describe("The model's published layout with the vehicle's overrides applied"),
  access: z
    .array(z.object({ characterId: z.string(), level: z.enum(LEVELS), until: z.string().nullable() }))
    .describe("Grants in force and an owning group, with groups flattened to their members. The owner needs none"),
});
export type FleetVehicle = z.infer<typeof fleetVehicleSchema>;

export const fleetPageSchema = z.object({
  reset: z.boolean().describe("This is the first page of a snapshot, which replaces all that the host holds"),
  vehicles: z.array(fleetVehicleSchema),
  removed: z.array(z.string()),
  cursor: z.string(),
  more: z.boolean().describe("Ask again at once"),
});
export type FleetPage = z.infer<typeof fleetPageSchema>;
