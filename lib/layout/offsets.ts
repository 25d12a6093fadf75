import type { Vec3 } from "@/lib/space/vector";

export const OFFSET_NAMES = ["driverSeatOffset", "passengerSeatOffset", "exitOffset"] as const;
export type OffsetName = (typeof OFFSET_NAMES)[number];

/** The three points of a layout, in the vehicle's local space. */
export type Offsets = Record<OffsetName, Vec3>;

/** What one vehicle changes of its model's layout. */
export type OffsetOverrides = Record<OffsetName, Vec3 | null>;
