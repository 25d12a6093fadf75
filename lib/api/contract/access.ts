import * as z from "zod";
import { byId, idSchema, instantSchema, pageOf, paging, route, zoneSchema } from "./base";
import { levelSchema, namedSchema, vehicleRefSchema } from "./refs";

const basisSchema = z.enum(["owner", "owning-group", "grant", "group"]).describe("A group's grant is group");

const sourceSchema = z.object({
  type: basisSchema,
  level: levelSchema,
  grantId: z.int().nullable(),
  group: namedSchema.nullable(),
  expiresAt: z.string().nullable(),
  reason: z.string(),
});
export type AccessSource = z.infer<typeof sourceSchema>;

const held = { level: levelSchema.describe("The highest"), sources: z.array(sourceSchema).describe("Strongest first") };
const holderSchema = z.object({ character: namedSchema, ...held });
export type Holder = z.infer<typeof holderSchema>;
const holdingSchema = z.object({ vehicle: vehicleRefSchema, ...held });
export type Holding = z.infer<typeof holdingSchema>;

const evidence = { sentence: z.string(), grantId: z.int().nullable(), group: namedSchema.nullable() };

const explanationSchema = z.object({
  character: namedSchema,
  vehicle: vehicleRefSchema,
  level: levelSchema,
  at: z.string(),
  allowed: z.boolean(),
  heldLevel: levelSchema.nullable(),
  sentence: z.string(),
  decidedBy: z.object({ type: basisSchema, ...evidence }).nullable(),
  nearMisses: z.array(
    z.object({
      type: z.enum([
        "too-low",
        "expired",
        "revoked",
        "replaced",
        "transferred",
        "removed",
        "left-group",
        "former-owner",
        "not-yet",
        "not-member",
        "impounded",
        "left-owning-group",
        "not-in-owning-group",
      ]),
      ...evidence,
    }),
  ),
  removed: z
    .array(z.enum(["character", "vehicle"]))
    .describe("Which of the two are out of the fleet now, and must be restored before access can be given"),
  impounded: z
    .boolean()
    .describe("Whether the vehicle is impounded now, and must be released before access can be given"),
  mendedByRelease: z.boolean().describe("Whether a release from impound would give this access now"),
  mends: z
    .array(
      z.discriminatedUnion("type", [
        z.object({ type: z.literal("grant"), level: levelSchema }),
        z.object({ type: z.literal("join"), group: namedSchema }),
      ]),
    )
    .describe(
      "What would give this access now; empty if it is held now, while either is removed, and during an impound",
    ),
});
export type Explanation = z.infer<typeof explanationSchema>;

const listing = byId.extend({
  suspended: z.boolean().optional().describe("List instead the access that an impound suspends"),
  ...paging,
});

export const access = {
  explain: route("use", "GET /access", "Explain whether a character has a level on a vehicle, now or at a moment")
    .input(
      z.object({
        characterId: idSchema,
        vehicleId: idSchema,
        level: levelSchema,
        at: instantSchema.optional(),
        zone: zoneSchema.default("UTC").describe("For the times in sentences"),
      }),
    )
    .output(explanationSchema),
  ofVehicle: route("use", "GET /vehicles/{id}/access", "List everyone who can use a vehicle, and why")
    .input(listing)
    .output(pageOf(holderSchema)),
  ofCharacter: route("use", "GET /characters/{id}/access", "List all that a character owns or can use")
    .input(listing)
    .output(pageOf(holdingSchema)),
};
