import type { Vec3 } from "@/lib/space/vector";

/** To a tenth of an inch. */
export function pointText(point: Vec3): string {
  return point.map((inches) => Number(inches.toFixed(1))).join(", ");
}
