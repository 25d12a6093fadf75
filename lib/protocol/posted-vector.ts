// Vectors as C# and the engine write them.
import * as z from "zod";
import { MAX_COORDINATE, vec3Schema } from "@/lib/space/schemas";
import type { Vec3 } from "@/lib/space/vector";
import { numbersOf } from "@/lib/vehicle/vector-text";

/** System.Text.Json writes the words, and `ToString` the signs in most cultures. */
const NOT_FINITE = ["NaN", "Infinity", "-Infinity", "∞", "-∞"] as const;

const anyCoordinate = z.union([z.number(), z.enum(NOT_FINITE)]);

function clamp(coordinate: z.infer<typeof anyCoordinate>): number {
  if (typeof coordinate === "number") return Math.min(Math.max(coordinate, -MAX_COORDINATE), MAX_COORDINATE);
  return coordinate === "Infinity" || coordinate === "∞" ? MAX_COORDINATE : -MAX_COORDINATE;
}

const clampedVector = z
  .tuple([anyCoordinate, anyCoordinate, anyCoordinate])
  .transform(([x, y, z]): Vec3 => [clamp(x), clamp(y), clamp(z)]);

/** The engine writes a Vector3 as "x,y,z" and Angles as "pitch,yaw,roll". */
const engineText = z
  .string()
  .max(300)
  .transform((text): unknown =>
    text.split(",").map((word) => {
      const parsed = numbersOf([word]);
      return "numbers" in parsed ? parsed.numbers[0] : word;
    }),
  );

function problemWith(input: unknown, range: string): string {
  if (input === undefined) return "This is required.";
  const hasFour = typeof input === "string" && input.split(",", 5).length === 4;
  const advice = hasFour ? " This has four, as a Rotation does: send its Angles()." : "";
  return `Write three numbers${range}, as [x, y, z] or "x,y,z".${advice}`;
}

/** A list comes first, and so pays nothing for the other forms. */
export const postedVector = z.union([vec3Schema, engineText.pipe(vec3Schema)], {
  error: ({ input }) => problemWith(input, " within a million of zero"),
});

/** What physics moves can end up anywhere, or nowhere. It is then put at the edge of the range. */
export const postedPosition = z.union([vec3Schema, clampedVector, engineText.pipe(clampedVector)], {
  error: ({ input }) => problemWith(input, ""),
});

export function isImpossible(position: Vec3): boolean {
  return position.some((coordinate) => Math.abs(coordinate) >= MAX_COORDINATE);
}
