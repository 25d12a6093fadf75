import type { Vec3 } from "@/lib/space/vector";
import type { OffsetName, Offsets } from "./offsets";

/** The game has exactly these two. */
export const SEATS = ["Driver", "Passenger"] as const;
export type Seat = (typeof SEATS)[number];

export const OFFSET_OF_SEAT = {
  Driver: "driverSeatOffset",
  Passenger: "passengerSeatOffset",
} as const satisfies Record<Seat, OffsetName>;
export type SeatOffsetName = (typeof OFFSET_OF_SEAT)[Seat];

/** What each offset is called in a sentence or on a badge. */
export const POINT_NAMES = {
  driverSeatOffset: "Driver",
  passengerSeatOffset: "Passenger",
  exitOffset: "Exit",
} as const satisfies Record<OffsetName, Seat | "Exit">;

export function seatOffset(offsets: Offsets, seat: Seat): Vec3 {
  return offsets[OFFSET_OF_SEAT[seat]];
}
