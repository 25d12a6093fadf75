import * as z from "zod";
import { LEVELS } from "@/lib/access/levels";
import { SEATS } from "@/lib/vehicle/seats";
import { lookSchema } from "@/lib/layout/schemas";
import { offsetsSchema } from "@/lib/vehicle/schemas";
import { CONDITIONS } from "@/lib/protocol/report";
import { RULE_SETS, SWITCH_NAMES } from "@/lib/possession/switches";
import { bodySchema, boxSchema, sizeSchema, vec3Schema } from "@/lib/space/schemas";
import { LIMITS, SCENARIO_FORMAT } from "./limits";

const id = z.string().min(1).max(200);
const name = z.string().max(200);
const seconds = z.number().min(0).max(LIMITS.seconds);
const axis = z.number().min(-1).max(1);
const factor = z
  .number()
  .refine((value) => Math.abs(value) >= 0.01 && Math.abs(value) <= 100, "must be between 0.01 and 100, of either sign");

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** By way of a Map, because z.record drops the id `__proto__`. */
function byId<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  return z
    .preprocess((input) => (isObject(input) ? new Map(Object.entries(input)) : input), z.map(id, value))
    .transform((entries) => Object.fromEntries(entries));
}

const botSchema = z.object({
  seed: z.int(),
  faultsPerHour: z.number().min(0).max(3600).optional(),
});

const characterSchema = z.object({ position: vec3Schema, name: name.optional(), bot: botSchema.optional() });

const impoundSchema = z.object({ reason: z.string().max(1000).optional() });

const accessSchema = z.object({
  owner: id.nullable().optional(),
  /** In place of an owner. */
  ownerGroup: z
    .object({ name, members: z.array(id) })
    .nullable()
    .optional(),
  grants: byId(z.enum(LEVELS)).optional(),
  impound: impoundSchema.nullable().optional(),
});

const vehicleSchema = z.object({
  name: name.optional(),
  position: vec3Schema,
  angles: vec3Schema.optional(),
  scale: z.union([z.tuple([factor, factor, factor]).readonly(), factor]).optional(),
  size: sizeSchema.optional(),
  center: vec3Schema.optional(),
  shape: id.optional(),
  ...offsetsSchema.shape,
  ...accessSchema.shape,
});

const obstacleSchema = boxSchema.extend({ angles: vec3Schema.optional() });

export const actionSchema = z.discriminatedUnion("do", [
  z.object({ do: z.literal("enter"), who: id, vehicle: id, seat: z.enum(SEATS) }),
  z.object({ do: z.literal(["exit", "cancel", "recoverPlayer", "recoverVehicle", "rescue"]), who: id }),
  z.object({ do: z.literal(["disconnect", "destroyPawn", "stopBot"]), who: id }),
  z.object({ do: z.literal("move"), who: id, input: z.tuple([axis, axis]).readonly() }),
  z.object({ do: z.literal(["teleport", "reconnect", "spawnPawn"]), who: id, position: vec3Schema }),
  z.object({ do: z.literal("setCondition"), who: id, condition: z.enum(CONDITIONS) }),
  z.object({ do: z.literal("placeVehicle"), vehicle: id, position: vec3Schema, angles: vec3Schema.optional() }),
  z.object({ do: z.literal(["destroyVehicle", "suspendVehicle", "resumeVehicle"]), vehicle: id }),
  z.object({ do: z.literal("addObstacle"), id, ...obstacleSchema.shape }),
  z.object({ do: z.literal("removeObstacle"), id }),
  z.object({ do: z.literal("grant"), vehicle: id, who: id, level: z.enum(LEVELS) }),
  z.object({ do: z.literal("revoke"), vehicle: id, who: id }),
  z.object({ do: z.literal("transfer"), vehicle: id, who: id.nullable() }),
  z.object({ do: z.literal("impound"), vehicle: id, ...impoundSchema.shape }),
  z.object({ do: z.literal("release"), vehicle: id }),
  z.object({ do: z.literal("freeSeat"), vehicle: id, seat: z.enum(SEATS) }),
  z.object({ do: z.literal("setAccess"), vehicle: id, ...accessSchema.shape }),
  z.object({ do: z.literal("setOffsets"), vehicle: id, ...offsetsSchema.shape }),
  z.object({ do: z.literal("addCharacter"), who: id, ...characterSchema.shape }),
  z.object({ do: z.literal("addVehicle"), vehicle: id, ...vehicleSchema.shape }),
  z.object({ do: z.literal("startBot"), who: id, ...botSchema.shape }),
]);

const [firstStep, ...otherSteps] = actionSchema.options.map((action) => z.object({ at: seconds, ...action.shape }));
const stepSchema = z.discriminatedUnion("do", [firstStep!, ...otherSteps]) as z.ZodType as z.ZodType<Step>;

const settingsSchema = z.object({
  enterDuration: z.number().min(0).max(600),
  exitDuration: z.number().min(0).max(600),
  range: z.number().min(0),
  spawn: vec3Schema,
  /** A pawn that is put under the ground falls for ever, as in the engine, and does not stay where it was put. */
  bottomless: z.boolean(),
});

export const scenarioSchema = z.object({
  format: z.literal(SCENARIO_FORMAT),
  title: z.string().max(200).default("Untitled scenario"),
  description: z.string().max(10_000).optional(),
  rules: z.union([z.enum(RULE_SETS), z.partialRecord(z.enum(SWITCH_NAMES), z.boolean())]).optional(),
  settings: settingsSchema.partial().optional(),
  characters: byId(characterSchema).default({}),
  vehicles: byId(vehicleSchema).default({}),
  shapes: byId(bodySchema).optional(),
  /** How to draw the shape of the same id. It has no bearing on the run. */
  appearances: byId(lookSchema).optional(),
  obstacles: byId(obstacleSchema).optional(),
  steps: z.array(stepSchema).default([]),
  until: seconds,
  expect: z.custom<object>(isObject, "must be an object").optional(),
});

export type Scenario = z.infer<typeof scenarioSchema>;
export type Settings = z.infer<typeof settingsSchema>;
export type CharacterPlan = z.infer<typeof characterSchema>;
export type VehiclePlan = z.infer<typeof vehicleSchema>;
export type AccessPlan = z.infer<typeof accessSchema>;
export type BotPlan = z.infer<typeof botSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Step = Action & { at: number };

export type Shapes = Required<Pick<Scenario, "shapes" | "appearances">>;
