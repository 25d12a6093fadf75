import * as z from "zod";
import {
  byId,
  directionSchema,
  idSchema,
  nameSchema,
  pageOf,
  paging,
  receiptSchema,
  route,
  searchSchema,
} from "./base";
import { changeOfOne, confirming, previewOfOne, previewSchema } from "./previews";
import { archivable, editing, namedSchema } from "./refs";

export const steamIdSchema = z
  .string()
  .trim()
  .regex(/^\d{17}$/, "A Steam ID has 17 digits.");

export const characterSchema = z.object({
  id: z.string(),
  name: z.string(),
  steamId: z.string().nullable(),
  ...archivable,
  vehiclesOwned: z.int(),
  groups: z.array(namedSchema),
});
export type Character = z.infer<typeof characterSchema>;

export const characterFilterSchema = z.object({
  search: searchSchema.optional(),
  groupId: idSchema.optional(),
  removed: z.boolean().optional().describe("List removed characters instead"),
});
export type CharacterFilter = z.infer<typeof characterFilterSchema>;

export const characters = {
  list: route("use", "GET /characters", "List characters")
    .input(
      characterFilterSchema.extend({
        sort: z.enum(["name", "added"]).default("name"),
        direction: directionSchema.default("asc"),
        ...paging,
      }),
    )
    .output(pageOf(characterSchema)),
  get: route("use", "GET /characters/{id}", "Read a character").input(byId).output(characterSchema),
  create: route("administer", "POST /characters", "Add a character")
    .input(z.object({ id: idSchema, name: nameSchema, steamId: steamIdSchema.nullish() }))
    .output(characterSchema),
  update: route("administer", "PATCH /characters/{id}", "Edit a character")
    .input(byId.extend({ name: nameSchema.optional(), steamId: steamIdSchema.nullish(), ...editing }))
    .output(characterSchema),
  previewRemove: route("administer", "GET /characters/{id}/remove", "Preview a character's removal")
    .input(previewOfOne)
    .output(previewSchema),
  remove: route(
    "administer",
    "DELETE /characters/{id}",
    "Remove a character, releasing its vehicles and ending its access",
  )
    .input(changeOfOne)
    .output(receiptSchema),
  previewRestore: route("administer", "GET /characters/{id}/restore", "Preview what comes back with a character")
    .input(previewOfOne)
    .output(previewSchema),
  restore: route("administer", "POST /characters/{id}/restore", "Bring back a removed character")
    .input(byId.extend(confirming))
    .output(receiptSchema),
  previewRevokeEverything: route("administer", "GET /characters/{id}/revoke-everything", "Preview revoking everything")
    .input(previewOfOne)
    .output(previewSchema),
  revokeEverything: route(
    "administer",
    "POST /characters/{id}/revoke-everything",
    "End a character's grants and group memberships",
  )
    .input(changeOfOne)
    .output(receiptSchema),
};
