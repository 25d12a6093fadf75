import type { Check } from "./check";
import { checkExit } from "./exit-checks";
import type { VehicleGeometry } from "./geometry";
import type { Offsets } from "./offsets";
import { checkHead, checkOverlap, checkSeatInside } from "./seat-checks";

/** Every check, passing or not, always in the same order. Quick enough to run on each move of a drag. */
export function checkLayout(geometry: VehicleGeometry, offsets: Offsets): Check[] {
  return [
    ...(["driverSeatOffset", "passengerSeatOffset"] as const).flatMap((name) => [
      checkSeatInside(geometry.body, name, offsets[name]),
      checkHead(geometry, name, offsets[name]),
    ]),
    checkOverlap(offsets),
    ...checkExit(geometry.body, offsets.exitOffset),
  ];
}
