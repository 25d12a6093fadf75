import * as z from "zod";
import { bodySchema, vec3Schema } from "@/lib/space/schemas";
import { AXES } from "./calibration";
import { withRootScale } from "./scale";

const calibrationSchema = z
  .object({
    up: z.enum(AXES),
    forward: z.enum(AXES),
    scale: z.number().positive().max(100_000),
    origin: vec3Schema,
    hiddenParts: z.array(z.string().max(200)).max(2000),
  })
  .refine(({ up, forward }) => up[1] !== forward[1], {
    path: ["forward"],
    message: "Forward and up must be different axes.",
  });

/** With no `shapeId`, a vehicle's body is drawn. */
export const lookSchema = z.object({
  shapeId: z
    .string()
    .regex(/^[0-9a-f]{64}$/)
    .nullable(),
  calibration: calibrationSchema,
});

/** All that is needed to draw a vehicle and collide with it. */
export const appearanceSchema = lookSchema
  .extend({
    body: bodySchema,
    scale: vec3Schema
      .refine((scale) => !scale.includes(0), "A scale cannot be zero.")
      .optional()
      .describe("The prefab's root Scale, which the game applies to the shape, the body and the offsets. Absent for 1"),
  })
  .overwrite((appearance) => withRootScale(appearance, appearance.scale));
export type Appearance = z.infer<typeof appearanceSchema>;
