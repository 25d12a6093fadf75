import type { Report, ReportedVehicle } from "@/lib/protocol/report";
import type { Offsets } from "@/lib/vehicle/offsets";
import { raise } from "@/lib/space/vector";
import { pointOn } from "../diagnose";
import { adaDriving, adaOnFoot, OFFSETS } from "../testing";
import { cutFrames } from "./cut";
import type { Frame } from "./recording";
import { ReportHistory } from "./report-history";

/** High enough to be under the ground when the car is on its roof. */
export const HIGH_EXIT: Offsets = { ...OFFSETS, exitOffset: [0, 64, 90] };

/** Ada drives to the origin, ends on the roof at −3 s, gets out at 0 s and falls. */
export function rollover(seconds: number): Report {
  const car: Partial<ReportedVehicle> =
    seconds < -3
      ? { position: [300 * (seconds + 3), 0, 0], angles: [0, 0, 0], offsets: HIGH_EXIT }
      : { position: [0, 0, 56], angles: [0, 0, 180], offsets: HIGH_EXIT };
  const [vehicle] = adaDriving({}, car).vehicles;
  if (seconds < 0)
    return adaDriving({ pawn: { position: pointOn(vehicle!, OFFSETS.driverSeatOffset), parent: "car" } }, car);
  const position = raise(pointOn(vehicle!, HIGH_EXIT.exitOffset), -400 * seconds ** 2);
  return adaOnFoot({ pawn: { position, parent: null }, footing: "below-ground" }, car);
}

/** Ada's recording of a finding that begins at 0 s, from two reports a second. */
export function recorded(reportAt: (seconds: number) => Report, from = -10, to = 5): Frame[] {
  const history = new ReportHistory();
  for (let seconds = from; seconds <= to; seconds += 0.5) history.add(1000 * seconds, "boot", reportAt(seconds));
  return cutFrames(history.between(-Infinity, Infinity, "boot"), "ada", 0);
}
