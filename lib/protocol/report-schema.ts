import * as z from "zod";
import { SEATS } from "@/lib/vehicle/seats";
import { mapOffsets } from "@/lib/vehicle/offsets";
import { numbersOf } from "@/lib/vehicle/vector-text";
import { offsetsSchema } from "@/lib/vehicle/schemas";
import { vec3Schema } from "@/lib/space/schemas";
import { REPORT_LIMITS } from "./limits";
import { EXIT_REFUSALS, FOOTINGS, REPORTED_STATES, type Report } from "./report";

/** PostgreSQL can store neither a NUL nor half a surrogate pair. */
function reportedText(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .regex(/^[^\0\p{Cs}]*$/u, "This holds a NUL or a broken character.");
}

export const reportedIdSchema = reportedText(REPORT_LIMITS.idLength).min(1);

/** C# writes `null` for a field that was never set, so that counts as left out. */
function omittable<Schema extends z.ZodType>(schema: Schema): z.ZodOptional<Schema> {
  return schema.nullish().overwrite((value) => value ?? undefined) as unknown as z.ZodOptional<Schema>;
}

const seconds = z.number().min(0).max(1e12);

const vehicleSchema = z.object({
  id: reportedIdSchema,
  position: vec3Schema,
  angles: vec3Schema,
  scale: omittable(vec3Schema),
  driver: reportedIdSchema.nullable(),
  passenger: reportedIdSchema.nullable(),
  suspended: omittable(z.boolean()),
  offsets: omittable(offsetsSchema),
});

const pawnSchema = z.object({
  position: vec3Schema,
  parent: reportedIdSchema.nullable(),
  seat: omittable(z.enum(SEATS)),
});

const characterSchema = z.object({
  id: reportedIdSchema,
  name: omittable(reportedText(200)),
  connected: z.boolean(),
  pawn: pawnSchema.nullable(),
  isInVehicle: z.boolean(),
  state: omittable(z.enum(REPORTED_STATES)),
  stateSince: omittable(seconds),
  input: omittable(z.object({ pawn: z.boolean(), vehicle: z.boolean() })),
  exitRefusal: z
    .object({ reason: z.enum(EXIT_REFUSALS), at: omittable(seconds) })
    .nullable()
    .optional(),
  footing: omittable(z.enum(FOOTINGS)),
});

function refuseRepeatedIds(items: { id: string }[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  for (const [index, { id }] of items.entries()) {
    if (seen.has(id)) context.addIssue({ code: "custom", path: [index, "id"], message: `"${id}" is listed twice.` });
    seen.add(id);
  }
}

export const reportSchema = z.object({
  time: omittable(seconds),
  settings: omittable(z.object({ enterDuration: seconds, exitDuration: seconds })),
  vehicles: z.array(vehicleSchema).max(REPORT_LIMITS.vehicles).superRefine(refuseRepeatedIds),
  characters: z.array(characterSchema).max(REPORT_LIMITS.characters).superRefine(refuseRepeatedIds),
}) satisfies z.ZodType<Report>;

/** The engine writes a Vector3 as "x,y,z" and Angles as "pitch,yaw,roll". A list comes first, and so pays nothing for that. */
const postedVector = z.union(
  [
    vec3Schema,
    z
      .string()
      .max(300)
      .transform((text): unknown => {
        const parsed = numbersOf(text.split(","));
        return "numbers" in parsed ? parsed.numbers : text;
      })
      .pipe(vec3Schema),
  ],
  { error: ({ input }) => vectorProblem(input) },
);

function vectorProblem(input: unknown): string {
  if (input === undefined) return "This is required.";
  const hasFour = typeof input === "string" && input.split(",", 5).length === 4;
  const advice = hasFour ? " This has four, as a Rotation does: send its Angles()." : "";
  return `Write three numbers within a million of zero, as [x, y, z] or "x,y,z".${advice}`;
}

const postedVehicle = vehicleSchema.extend({
  position: postedVector,
  angles: postedVector,
  scale: omittable(postedVector),
  offsets: omittable(z.object(mapOffsets(() => postedVector))),
});
const postedCharacter = characterSchema.extend({ pawn: pawnSchema.extend({ position: postedVector }).nullable() });

/** C# writes `null` for a list that was never made. */
function orEmpty<List extends z.ZodType<unknown[]>>(list: List): List {
  return list.nullable().overwrite((items) => (items ?? []) as z.output<List>) as unknown as List;
}

/** A report as a host posts it. */
export const hostReportSchema = z.object({
  bootId: reportedIdSchema.describe("New each time the host starts"),
  sequence: z.int().min(0).describe("Higher with each report of a boot"),
  simulated: z.boolean().default(false),
  supports: orEmpty(z.array(reportedText(40)).max(20).default([])).describe("The commands that it carries out"),
  acknowledgements: orEmpty(
    z
      .array(
        z.object({ id: reportedIdSchema, outcome: z.enum(["done", "refused"]), detail: omittable(reportedText(500)) }),
      )
      .max(REPORT_LIMITS.acknowledgements)
      .default([]),
  ),
  ...reportSchema.shape,
  vehicles: orEmpty(z.array(postedVehicle).max(REPORT_LIMITS.vehicles).superRefine(refuseRepeatedIds)),
  characters: orEmpty(z.array(postedCharacter).max(REPORT_LIMITS.characters).superRefine(refuseRepeatedIds)),
});
export type HostReport = z.infer<typeof hostReportSchema>;
