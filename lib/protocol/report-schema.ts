import * as z from "zod";
import { SEATS } from "@/lib/vehicle/seats";
import { mapOffsets } from "@/lib/vehicle/offsets";
import { offsetsSchema } from "@/lib/vehicle/schemas";
import { vec3Schema } from "@/lib/space/schemas";
import { CALL_LIMITS, type ReportedCall } from "./calls";
import { REPORT_LIMITS } from "./limits";
import { postedPosition, postedVector } from "./posted-vector";
import { CONDITIONS, EXIT_REFUSALS, FOOTINGS, REPORTED_STATES, type Report } from "./report";
import { tolerant, type Unread } from "./tolerant";

/** PostgreSQL can store neither a NUL nor half a surrogate pair. */
function reportedText(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .regex(/^[^\0\p{Cs}]*$/u, "This holds a NUL or a broken character.");
}

export const reportedIdSchema = reportedText(REPORT_LIMITS.idLength).min(1, "This is empty.");

/** C# writes `null` for a field that was never set, so that counts as left out. */
function omittable<Schema extends z.ZodType>(schema: Schema): z.ZodOptional<Schema> {
  return schema.nullish().overwrite((value) => value ?? undefined) as unknown as z.ZodOptional<Schema>;
}

const seconds = z.number().min(0).max(1e12);

const impossible = z.boolean().optional().describe("Its position was not a number, or out of range");

const vehicleSchema = z.object({
  id: reportedIdSchema,
  position: vec3Schema,
  angles: vec3Schema,
  scale: omittable(vec3Schema),
  driver: reportedIdSchema.nullable(),
  passenger: reportedIdSchema.nullable(),
  suspended: omittable(z.boolean()),
  offsets: omittable(offsetsSchema),
  impossible,
});

const pawnSchema = z.object({
  position: vec3Schema,
  parent: reportedIdSchema.nullable(),
  seat: omittable(z.enum(SEATS)),
  impossible,
});

const characterSchema = z.object({
  id: reportedIdSchema,
  name: omittable(reportedText(200)),
  steamId: omittable(reportedText(40)),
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
  condition: omittable(z.enum(CONDITIONS)),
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
  settings: omittable(
    z.object({
      enterDuration: seconds,
      exitDuration: seconds,
      spawnDuration: omittable(seconds),
      joinDuration: omittable(seconds),
    }),
  ),
  vehicles: z.array(vehicleSchema).max(REPORT_LIMITS.vehicles).superRefine(refuseRepeatedIds),
  characters: z.array(characterSchema).max(REPORT_LIMITS.characters).superRefine(refuseRepeatedIds),
}) satisfies z.ZodType<Report>;

const postedVehicle = vehicleSchema.omit({ impossible: true }).extend({
  position: postedPosition,
  angles: postedPosition,
  scale: omittable(postedVector),
  offsets: omittable(z.object(mapOffsets(() => postedVector))),
});
const postedCharacter = characterSchema.extend({
  pawn: pawnSchema.omit({ impossible: true }).extend({ position: postedPosition }).nullable(),
});

const acknowledgementSchema = z.object({
  id: reportedIdSchema,
  outcome: z.enum(["done", "refused"]),
  detail: omittable(reportedText(500)),
});

const callSchema = z.object({
  id: reportedIdSchema.describe("Unique within the boot"),
  character: reportedIdSchema,
  text: omittable(z.string()).describe(`The player's words. The first ${CALL_LIMITS.textLength} characters are kept`),
}) satisfies z.ZodType<ReportedCall>;

/** C# writes `null` for a list that was never made. */
function orEmpty<List extends z.ZodType<unknown[]>>(list: List): List {
  return list.nullable().overwrite((items) => (items ?? []) as z.output<List>) as unknown as List;
}

/** The length is checked first, so that a list past all reason is refused unread. */
function entries<Entry extends z.ZodType>(entry: Entry): z.ZodArray<ReturnType<typeof tolerant<Entry>>> {
  const refuseTooMany = (list: unknown, context: z.RefinementCtx): unknown => {
    if (Array.isArray(list) && list.length > REPORT_LIMITS.entries)
      context.addIssue({ code: "custom", message: `Send at most ${REPORT_LIMITS.entries} entries.` });
    return list;
  };
  return z.preprocess(refuseTooMany, z.array(tolerant(entry))) as never;
}

/** A report as a host posts it. `takeReport` deals with the parts that could not be read. */
export const hostReportSchema = z.object({
  bootId: reportedIdSchema.describe("New each time the host starts"),
  sequence: z.int().min(0).describe("Higher with each report of a boot"),
  simulated: z.boolean().default(false),
  supports: orEmpty(z.array(reportedText(40)).max(20).default([])).describe("The commands that it carries out"),
  acknowledgements: orEmpty(entries(acknowledgementSchema).default([])),
  calls: orEmpty(entries(callSchema).default([])).describe("Players' calls for help, each until it is answered"),
  time: tolerant(reportSchema.shape.time).optional(),
  settings: tolerant(reportSchema.shape.settings).optional(),
  vehicles: orEmpty(entries(postedVehicle)),
  characters: orEmpty(entries(postedCharacter)),
});
export type PostedReport = z.infer<typeof hostReportSchema>;

type Read<Part> = Part extends Unread<unknown> ? never : Part extends (infer Entry)[] ? Read<Entry>[] : Part;

/** A posted report, once all its parts are read. */
export type HostReport = Report & {
  [Field in keyof Omit<PostedReport, keyof Report>]: Read<PostedReport[Field]>;
};
