import * as z from "zod";
import { MAX_BODY_BOXES } from "./body";

/** About 16 miles: far past the edge of any map. */
export const MAX_COORDINATE = 1_000_000;

const coordinate = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE);
const extent = z.number().positive().max(MAX_COORDINATE);

export const vec3Schema = z.tuple([coordinate, coordinate, coordinate]).readonly();
export const sizeSchema = z.tuple([extent, extent, extent]).readonly();
export const boxSchema = z.object({ center: vec3Schema, size: sizeSchema });
export const bodySchema = z
  .object({
    boxes: z.array(boxSchema).min(1).max(MAX_BODY_BOXES),
    partial: z.boolean().optional().describe("Some of the vehicle's files could not be read"),
  })
  // Equal bodies must compare equal, whether or not the flag was left out.
  .overwrite(({ boxes, partial }) => (partial ? { boxes, partial } : { boxes }));
