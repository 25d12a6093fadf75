import * as z from "zod";
import { SEATS } from "@/lib/access/levels";
import { offsetsSchema } from "@/lib/layout/schemas";
import { vec3Schema } from "@/lib/space/schemas";
import { REPORT_LIMITS } from "./limits";
import { EXIT_REFUSALS, FOOTINGS, REPORTED_STATES, type Report } from "./report";

/** PostgreSQL can store neither a NUL nor half a surrogate pair. */
export function reportedText(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .regex(/^[^\0\p{Cs}]*$/u, "This holds a NUL or a broken character.");
}

export const reportedIdSchema = reportedText(REPORT_LIMITS.idLength).min(1);

const seconds = z.number().min(0).max(1e12);

const vehicleSchema = z.object({
  id: reportedIdSchema,
  position: vec3Schema,
  angles: vec3Schema,
  scale: vec3Schema.optional(),
  driver: reportedIdSchema.nullable(),
  passenger: reportedIdSchema.nullable(),
  suspended: z.boolean().optional(),
  offsets: offsetsSchema.optional(),
});

const characterSchema = z.object({
  id: reportedIdSchema,
  name: reportedText(200).optional(),
  connected: z.boolean(),
  pawn: z
    .object({ position: vec3Schema, parent: reportedIdSchema.nullable(), seat: z.enum(SEATS).optional() })
    .nullable(),
  isInVehicle: z.boolean(),
  state: z.enum(REPORTED_STATES).optional(),
  stateSince: seconds.optional(),
  input: z.object({ pawn: z.boolean(), vehicle: z.boolean() }).optional(),
  exitRefusal: z
    .object({ reason: z.enum(EXIT_REFUSALS), at: seconds.optional() })
    .nullable()
    .optional(),
  footing: z.enum(FOOTINGS).optional(),
});

export function refuseRepeatedIds(items: { id: string }[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  for (const [index, { id }] of items.entries()) {
    if (seen.has(id)) context.addIssue({ code: "custom", path: [index, "id"], message: `"${id}" is listed twice.` });
    seen.add(id);
  }
}

export const reportSchema = z.object({
  time: seconds.optional(),
  settings: z.object({ enterDuration: seconds, exitDuration: seconds }).optional(),
  vehicles: z.array(vehicleSchema).max(REPORT_LIMITS.vehicles).superRefine(refuseRepeatedIds),
  characters: z.array(characterSchema).max(REPORT_LIMITS.characters).superRefine(refuseRepeatedIds),
}) satisfies z.ZodType<Report>;
