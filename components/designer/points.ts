import type { Vec3 } from "@/lib/space/vector";

/** For reading, not for the engine: two decimals at most. */
export function vectorText(vector: Vec3): string {
  return vector.map((inches) => Number(inches.toFixed(2))).join(", ");
}
