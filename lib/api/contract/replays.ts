import * as z from "zod";
import { FINDING_CAUSES, FINDING_CODES } from "@/lib/diagnosis/findings";
import type { Frame } from "@/lib/diagnosis/recording/recording";
import { appearanceSchema } from "@/lib/layout/schemas";
import { reportedIdSchema } from "@/lib/protocol/report-schema";
import { vec3Schema } from "@/lib/space/schemas";
import { offsetsSchema } from "@/lib/vehicle/schemas";
import { byId, idSchema, instantSchema, route } from "./base";
import { hostRefSchema } from "./hosts";
import { namedSchema } from "./refs";

const findingFields = {
  code: z.enum(FINDING_CODES),
  cause: z.enum(FINDING_CAUSES).nullable(),
  startedAt: z.string(),
};

/** A vehicle's own space is that of its offsets. */
const exitSchema = z.object({
  angles: vec3Schema.describe("How the vehicle lay"),
  offset: vec3Schema.nullable().describe("The ExitOffset then, if it is known"),
  isReported: z.boolean().describe("Whether the game server reported that offset. If not, it is the fleet's"),
  seenAt: z
    .tuple([z.number(), z.number(), z.number()])
    .readonly()
    .nullable()
    .describe("Where the next report had the player, in the vehicle's own space. Null if the exit was refused"),
});
export type Exit = z.infer<typeof exitSchema>;

const overriddenBy = namedSchema.nullable().describe("The vehicle, if it has an ExitOffset of its own");

const replaySchema = z.object({
  id: z.string().nullable().describe("Null for the few seconds until the recording is complete"),
  host: hostRefSchema,
  ...findingFields,
  who: z.string(),
  vehicle: z.string().nullable(),
  isAnonymous: z.boolean().describe("For designers, made-up ids and names replace those of players and vehicles"),
  characters: z.array(namedSchema),
  vehicles: z.array(
    namedSchema.extend({ modelId: z.string().nullable(), offsets: offsetsSchema.nullable().describe("As they were") }),
  ),
  models: z.array(namedSchema.extend({ appearance: appearanceSchema.nullable().describe("As it was") })),
  exit: exitSchema
    .extend({ at: z.number(), vehicle: z.string(), overriddenBy })
    .nullable()
    .describe("The exit that led to the finding"),
  frames: z
    .array(z.custom<Frame>())
    .describe("Each has `at`, in milliseconds from `startedAt`, and the part of a `report` that was near the player"),
});
export type Replay = z.infer<typeof replaySchema>;

const modelExitSchema = exitSchema.extend({
  id: z.string().describe("Of its replay"),
  ...findingFields,
  simulated: z.boolean(),
  overriddenBy,
});
export type ModelExit = z.infer<typeof modelExitSchema>;

const troubledModelSchema = z.object({
  model: namedSchema,
  simulated: z.boolean(),
  players: z.int().describe("For how many an exit went wrong"),
});
export type TroubledModel = z.infer<typeof troubledModelSchema>;

const findingKeySchema = z.object({
  hostId: idSchema,
  characterId: reportedIdSchema,
  code: z.enum(FINDING_CODES),
  at: instantSchema.describe("When the finding began, or any time while it lasted"),
});
export type FindingKey = z.infer<typeof findingKeySchema>;

export const MODEL_EXITS_LISTED = 100;

export const replays = {
  ofFinding: route("inspect", "GET /desk/replay", "The minute before a finding and the seconds after")
    .input(findingKeySchema)
    .output(z.object({ replay: replaySchema.nullable().describe("Null if there is no recording") })),
  get: route("use", "GET /replays/{id}", "A finding's replay. Designers get only those of exits, without names")
    .input(byId)
    .output(replaySchema),
  ofModel: route("use", "GET /models/{id}/failed-exits", "A model's latest exits that went wrong, real ones first")
    .input(byId.extend({ including: idSchema.optional().describe("A replay whose exit is listed however old it is") }))
    .output(z.object({ items: z.array(modelExitSchema) })),
  troubledModels: route(
    "use",
    "GET /failed-exits",
    "The models whose exit went wrong in the last week, and since they were published. Real ones first",
  ).output(z.object({ items: z.array(troubledModelSchema) })),
};
