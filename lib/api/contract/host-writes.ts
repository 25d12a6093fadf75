// What game servers write. Every route here takes the fields of `requestSchema`.
import * as z from "zod";
import { byId, idSchema, instantSchema, line, nameSchema, reasonSchema, receiptSchema, route } from "./base";
import { steamIdSchema } from "./characters";
import { levelSchema } from "./refs";
import { plateSchema } from "./vehicles";

const MAX_UPLOAD_ROWS = 1000;

const requestSchema = z.object({
  requestId: idSchema
    .nullish()
    .describe("The game server's own. A repeat changes nothing, and another request with the same id gets 409"),
  byCharacterId: idSchema.nullish().describe("The acting character. Leave it out for the game itself"),
  epoch: line(128)
    .nullish()
    .describe("From /host/state. If it is not the present one, the answer is 412 EPOCH_CHANGED"),
});
export type HostRequest = z.infer<typeof requestSchema>;

const request = requestSchema.shape;
/** Strict, because a misspelt `until` must not give a key for ever. */
const about = z.strictObject({ ...byId.shape, ...request, requestId: request.requestId.unwrap().unwrap() });

export const uploadedCharacterSchema = z.object({ id: idSchema, name: nameSchema, steamId: steamIdSchema.nullish() });

export const uploadedVehicleSchema = z.object({
  id: idSchema,
  plate: line(24).nullish(),
  model: line(120).nullish().describe("A model's name or id"),
  ownerId: idSchema.nullish(),
  ownerGroupId: idSchema.nullish(),
});
export type UploadedVehicle = z.infer<typeof uploadedVehicleSchema>;

export const uploadedGrantSchema = z.object({
  vehicleId: idSchema,
  characterId: idSchema.nullish(),
  groupId: idSchema.nullish(),
  level: levelSchema,
  until: instantSchema.nullable().describe("Null for no end"),
});

/** A row that does not fit is let through, to get a note of its own. C# writes null for a list that was never made. */
function rowsOf(row: z.ZodType): z.ZodType<unknown[] | null, unknown[] | null> {
  return z
    .array(z.union([row, z.unknown().describe("Anything else gets a note")]))
    .max(MAX_UPLOAD_ROWS)
    .nullable();
}

const notes = z.array(z.object({ id: z.string(), message: z.string() })).describe("What was not taken as it was sent");

const uploadReceiptSchema = z.object({ change: z.int().nullable(), added: z.int(), updated: z.int(), notes });
export type UploadReceipt = z.infer<typeof uploadReceiptSchema>;

const groupReceiptSchema = receiptSchema.extend(uploadReceiptSchema.shape);
const characterIds = z.array(idSchema).max(MAX_UPLOAD_ROWS).nullish();

export const hostWrites = {
  uploadCharacters: route("host", "POST /host/characters", "Add characters, or update their names and Steam IDs")
    .input(z.looseObject({ ...request, characters: rowsOf(uploadedCharacterSchema.loose()) }))
    .output(uploadReceiptSchema),
  uploadVehicles: route("host", "POST /host/vehicles", "Add vehicles with their owners, or fill in what they lack")
    .input(z.looseObject({ ...request, vehicles: rowsOf(uploadedVehicleSchema.loose()) }))
    .output(uploadReceiptSchema),
  uploadGrants: route("host", "POST /host/grants", "Add the keys that the game has already")
    .input(z.looseObject({ ...request, grants: rowsOf(uploadedGrantSchema.loose()) }))
    .output(uploadReceiptSchema),
  removeVehicle: route("host", "DELETE /host/vehicles/{id}", "Record that a vehicle was deleted")
    .input(byId.extend(request))
    .output(receiptSchema),
  removeCharacter: route("host", "DELETE /host/characters/{id}", "Record that a character was deleted")
    .input(byId.extend(request))
    .output(receiptSchema),
  changePlate: route("host", "PATCH /host/vehicles/{id}", "Change a vehicle's plate")
    .input(about.extend({ plate: plateSchema }))
    .output(receiptSchema),
  sell: route("host", "POST /host/vehicles/{id}/sales", "Record a purchase or sale")
    .input(
      byId.extend(requestSchema.omit({ requestId: true }).shape).extend({
        saleId: idSchema.describe("The request id of a sale: the game server's own, and the same in a retry"),
        buyerId: idSchema.nullable().describe("Null for a sale to a group, or to the game itself"),
        buyerGroupId: idSchema.nullish(),
        expectedOwnerId: idSchema.nullable().describe("The sale is refused if the owner is now another"),
        expectedOwnerGroupId: idSchema.nullish(),
        price: z.number().min(0).max(Number.MAX_SAFE_INTEGER).nullish().describe("In the game's money"),
      }),
    )
    .output(receiptSchema),
  lendKey: route("host", "POST /host/vehicles/{id}/grants", "Lend a key")
    .input(about.extend({ characterId: idSchema, level: levelSchema, until: instantSchema.nullish() }))
    .output(receiptSchema),
  takeKeyBack: route("host", "DELETE /host/vehicles/{id}/grants/{characterId}", "Take a key back, or hand one in")
    .input(about.extend({ characterId: idSchema }))
    .output(receiptSchema),
  changeLocks: route("host", "POST /host/vehicles/{id}/locks", "Change the locks, which ends all the vehicle's grants")
    .input(about)
    .output(receiptSchema),
  impound: route("host", "POST /host/vehicles/{id}/impound", "Impound a vehicle")
    .input(about.extend({ reason: reasonSchema.min(1, "Give a reason.") }))
    .output(receiptSchema),
  releaseImpound: route("host", "DELETE /host/vehicles/{id}/impound", "Release a vehicle from impound")
    .input(about)
    .output(receiptSchema),
  saveGroup: route("host", "PUT /host/groups/{id}", "Add or rename a group, and upload its members")
    .input(z.looseObject({ ...byId.shape, ...request, name: nameSchema, members: rowsOf(idSchema).optional() }))
    .output(groupReceiptSchema),
  changeMembers: route("host", "POST /host/groups/{id}/members", "Record who joined and who left a group")
    .input(about.extend({ add: characterIds, remove: characterIds }))
    .output(groupReceiptSchema),
  removeGroup: route("host", "DELETE /host/groups/{id}", "Record that a group was disbanded")
    .input(about)
    .output(receiptSchema),
};
