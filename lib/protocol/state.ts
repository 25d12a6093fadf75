// The compact feed. Groups are not flattened, so a new member costs one row however many vehicles the group has.
import * as z from "zod";
import { LEVELS } from "@/lib/access/levels";
import { fleetVehicleSchema } from "./feed";

const stateVehicleSchema = fleetVehicleSchema.omit({ access: true }).extend({
  ownerId: z.string().nullable(),
  ownerGroupId: z.string().nullable().describe("Its members may drive"),
  impound: z.object({ reason: z.string() }).nullable().describe("An impounded vehicle admits nobody"),
  grants: z.array(
    z.object({
      characterId: z.string().nullable(),
      groupId: z.string().nullable(),
      level: z.enum(LEVELS),
      until: z.string().nullable(),
    }),
  ),
});
export type StateVehicle = z.infer<typeof stateVehicleSchema>;

export const statePageSchema = z.object({
  epoch: z.string().describe("Renewed by a restore and by a new season"),
  season: z.int(),
  now: z.string().describe("Motorpool's clock, with which `until` is compared"),
  reset: z.boolean().describe("This is the first page of a snapshot, which replaces all that the game server holds"),
  restored: z.boolean().describe("The cursor is from a history that Motorpool no longer has"),
  more: z.boolean().describe("Ask again at once"),
  cursor: z.string(),
  vehicles: z.array(stateVehicleSchema),
  removed: z.array(z.string()),
  groups: z.array(z.object({ id: z.string(), name: z.string() })),
  removedGroups: z.array(z.string()),
  members: z.array(z.object({ groupId: z.string(), characterId: z.string(), isMember: z.boolean() })),
});
export type StatePage = z.infer<typeof statePageSchema>;
