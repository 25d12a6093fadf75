import type { Vec3 } from "@/lib/space/vector";

export const OFFSET_NAMES = ["driverSeatOffset", "passengerSeatOffset", "exitOffset"] as const;
export type OffsetName = (typeof OFFSET_NAMES)[number];

/** The three points of a layout, in the vehicle's local space. */
export type Offsets = Record<OffsetName, Vec3>;

export function mapOffsets<Value>(valueOf: (name: OffsetName) => Value): Record<OffsetName, Value> {
  return {
    driverSeatOffset: valueOf("driverSeatOffset"),
    passengerSeatOffset: valueOf("passengerSeatOffset"),
    exitOffset: valueOf("exitOffset"),
  };
}

/** What one vehicle changes of its model's layout. */
export type OffsetOverrides = Record<OffsetName, Vec3 | null>;
