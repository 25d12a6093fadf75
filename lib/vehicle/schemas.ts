import * as z from "zod";
import { vec3Schema } from "@/lib/space/schemas";
import { mapOffsets } from "./offsets";

export const offsetsSchema = z.object(mapOffsets(() => vec3Schema));
export const offsetOverridesSchema = z.object(mapOffsets(() => vec3Schema.nullable()));
