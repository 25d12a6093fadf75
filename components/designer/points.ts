import type { OffsetName } from "@/lib/vehicle/offsets";
import type { Vec3 } from "@/lib/space/vector";

/** What each offset is called in a sentence or on a badge. */
export const POINT_NAMES = {
  driverSeatOffset: "Driver",
  passengerSeatOffset: "Passenger",
  exitOffset: "Exit",
} as const satisfies Record<OffsetName, string>;

/** For reading, not for the engine: two decimals at most. */
export function vectorText(vector: Vec3): string {
  return vector.map((inches) => Number(inches.toFixed(2))).join(", ");
}
