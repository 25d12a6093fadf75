import type { Check } from "./check";
import { checkExit } from "./exit-checks";
import type { VehicleGeometry } from "./geometry";
import type { Offsets } from "@/lib/vehicle/offsets";
import { OFFSET_OF_SEAT } from "@/lib/vehicle/seats";
import { scaleOffsets, unscalePoint } from "./scale";
import { checkHead, checkOverlap, checkSeatInside } from "./seat-checks";

/**
 * Every check, passing or not, always in the same order. Quick enough to run on each move of a drag. Offsets and fixes
 * are as a prefab has them; marks and distances are as in the game.
 */
export function checkLayout(geometry: VehicleGeometry, offsets: Offsets): Check[] {
  const inGame = scaleOffsets(offsets, geometry.scale);
  return [
    ...Object.values(OFFSET_OF_SEAT).flatMap((name) => [
      checkSeatInside(geometry.shell ?? geometry.body, name, inGame[name]),
      checkHead(geometry, name, inGame[name]),
    ]),
    checkOverlap(inGame),
    ...checkExit(geometry.body, inGame.exitOffset),
  ].map((check) => (check.fix ? { ...check, fix: unscalePoint(check.fix, geometry.scale) } : check));
}
