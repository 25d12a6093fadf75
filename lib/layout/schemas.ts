import * as z from "zod";
import { bodySchema, vec3Schema } from "@/lib/space/schemas";
import { AXES } from "./calibration";

export const offsetsSchema = z.object({
  driverSeatOffset: vec3Schema,
  passengerSeatOffset: vec3Schema,
  exitOffset: vec3Schema,
});

export const offsetOverridesSchema = z.object({
  driverSeatOffset: vec3Schema.nullable(),
  passengerSeatOffset: vec3Schema.nullable(),
  exitOffset: vec3Schema.nullable(),
});

export const calibrationSchema = z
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

/** All that is needed to draw a vehicle and collide with it. With no `shapeId`, its body is drawn. */
export const appearanceSchema = z.object({
  shapeId: z
    .string()
    .regex(/^[0-9a-f]{64}$/)
    .nullable(),
  calibration: calibrationSchema,
  body: bodySchema,
});
export type Appearance = z.infer<typeof appearanceSchema>;
