import * as z from "zod";
import { appearanceSchema } from "@/lib/layout/schemas";
import { offsetOverridesSchema, offsetsSchema } from "@/lib/vehicle/schemas";
import {
  byId,
  directionSchema,
  idSchema,
  line,
  pageOf,
  paging,
  reasonSchema,
  receiptSchema,
  route,
  searchSchema,
} from "./base";
import { changeOfOne, confirming, previewOfOne, previewSchema } from "./previews";
import { archivable, editing, levelSchema, namedSchema } from "./refs";

export const plateSchema = line(24).min(1, "Enter a plate.");

const impoundSchema = z.object({ reason: z.string(), impoundedBy: z.string(), since: z.string() });
export type Impound = z.infer<typeof impoundSchema>;

export const vehicleSchema = z.object({
  id: z.string(),
  plate: z.string().nullable(),
  model: namedSchema.nullable(),
  reportedModel: z.string().nullable().describe("What a game server called a model that the fleet does not know"),
  owner: namedSchema.nullable().describe("The character that owns it"),
  ownerGroup: namedSchema.nullable().describe("The group that owns it, in which case owner is null"),
  impound: impoundSchema.nullable().describe("While it is impounded it admits nobody, and cannot be sold or lent"),
  grantCount: z.int().describe("Grants in force"),
  ...archivable,
});
export type Vehicle = z.infer<typeof vehicleSchema>;

export const vehicleDetailSchema = vehicleSchema.extend({
  offsets: offsetsSchema.nullable().describe("The model's published layout with the overrides applied"),
  overrides: offsetOverridesSchema,
  appearance: appearanceSchema.nullable(),
});
export type VehicleDetail = z.infer<typeof vehicleDetailSchema>;

export const vehicleFilterSchema = z.object({
  search: searchSchema.optional(),
  modelId: idSchema.optional(),
  ownerId: idSchema.optional(),
  ownerGroupId: idSchema.optional(),
  status: z
    .enum(["owned", "unowned", "unsorted", "impounded", "removed"])
    .optional()
    .describe("An unsorted vehicle lacks a plate or a model"),
});
export type VehicleFilter = z.infer<typeof vehicleFilterSchema>;

const transferPreviewSchema = z.object({
  currentOwner: namedSchema.nullable(),
  currentOwnerGroup: namedSchema.nullable(),
  grantsEnded: z.int(),
  lossCount: z.int(),
  losses: z
    .array(
      z.object({ character: namedSchema, level: levelSchema, wasOwner: z.boolean(), group: namedSchema.nullable() }),
    )
    .describe("The first 200 characters who lose access"),
  preview: previewSchema,
});
export type TransferPreview = z.infer<typeof transferPreviewSchema>;

export const vehicles = {
  list: route("use", "GET /vehicles", "List vehicles")
    .input(
      vehicleFilterSchema.extend({
        sort: z.enum(["plate", "added"]).default("plate"),
        direction: directionSchema.default("asc"),
        ...paging,
      }),
    )
    .output(pageOf(vehicleSchema)),
  get: route("use", "GET /vehicles/{id}", "Read a vehicle").input(byId).output(vehicleDetailSchema),
  create: route("administer", "POST /vehicles", "Add a vehicle")
    .input(
      z.object({
        id: idSchema,
        plate: plateSchema,
        modelId: idSchema,
        ownerId: idSchema.nullish(),
        ownerGroupId: idSchema.nullish(),
      }),
    )
    .output(vehicleDetailSchema),
  update: route("administer", "PATCH /vehicles/{id}", "Change a vehicle's plate or model")
    .input(
      byId.extend({
        plate: plateSchema.optional(),
        modelId: idSchema.optional(),
        keepOverrides: z.boolean().optional().describe("Without it, another model ends the vehicle's overrides"),
        expectedOverrides: offsetOverridesSchema
          .optional()
          .describe("Another model is refused if the overrides are now others"),
        ...editing,
      }),
    )
    .output(vehicleDetailSchema),
  setOverrides: route("design", "PUT /vehicles/{id}/overrides", "Override offsets of the model's layout")
    .input(byId.extend({ overrides: offsetOverridesSchema, ...editing }))
    .output(vehicleDetailSchema),
  updateOverrides: route("design", "PATCH /vehicles/{id}/overrides", "Change some overrides, and leave the others")
    .input(byId.extend({ overrides: offsetOverridesSchema.partial(), ...editing }))
    .output(vehicleDetailSchema),
  previewRemove: route("administer", "GET /vehicles/{id}/remove", "Preview a vehicle's removal")
    .input(previewOfOne)
    .output(previewSchema),
  remove: route("administer", "DELETE /vehicles/{id}", "Remove a vehicle, ending its ownership and grants")
    .input(changeOfOne)
    .output(receiptSchema),
  previewRestore: route("administer", "GET /vehicles/{id}/restore", "Preview what comes back with a vehicle")
    .input(previewOfOne)
    .output(previewSchema),
  restore: route("administer", "POST /vehicles/{id}/restore", "Bring back a removed vehicle")
    .input(byId.extend(confirming))
    .output(receiptSchema),
  previewTransfer: route("inspect", "GET /vehicles/{id}/transfer", "See who would lose what in a transfer")
    .input(
      previewOfOne.extend({
        ownerId: idSchema.optional().describe("Leave out both to release the vehicle"),
        ownerGroupId: idSchema.optional(),
      }),
    )
    .output(transferPreviewSchema),
  transfer: route("administer", "POST /vehicles/{id}/transfer", "Assign, transfer or release a vehicle")
    .input(
      changeOfOne
        .extend({
          ownerId: idSchema.nullish().describe("Null releases the vehicle. Required without ownerGroupId"),
          ownerGroupId: idSchema.nullish(),
          expectedOwnerId: idSchema
            .nullish()
            .describe("The transfer is refused if the owner is now another. Required without a fingerprint"),
          expectedOwnerGroupId: idSchema.nullish().describe("In place of expectedOwnerId, where a group owns it"),
        })
        .refine(({ ownerId, ownerGroupId }) => ownerId !== undefined || ownerGroupId, {
          path: ["ownerId"],
          message: "This is required.",
        })
        .refine(
          (input) =>
            input.expectedOwnerId !== undefined || input.expectedOwnerGroupId || input.fingerprint !== undefined,
          {
            path: ["expectedOwnerId"],
            message: "This is required.",
          },
        ),
    )
    .output(receiptSchema),
  previewImpound: route("administer", "GET /vehicles/{id}/impound", "See whose access an impound would suspend")
    .input(previewOfOne)
    .output(previewSchema),
  impound: route("administer", "POST /vehicles/{id}/impound", "Impound a vehicle, keeping its owner and grants")
    .input(changeOfOne.extend({ reason: reasonSchema.min(1, "Say why it is impounded.") }))
    .output(receiptSchema),
  releaseImpound: route("administer", "DELETE /vehicles/{id}/impound", "Release a vehicle from impound")
    .input(byId.extend({ reason: reasonSchema.optional() }))
    .output(receiptSchema),
  previewChangeLocks: route("administer", "GET /vehicles/{id}/change-locks", "Preview a change of locks")
    .input(previewOfOne)
    .output(previewSchema),
  changeLocks: route("administer", "POST /vehicles/{id}/change-locks", "Revoke every grant of a vehicle")
    .input(changeOfOne)
    .output(receiptSchema),
};
