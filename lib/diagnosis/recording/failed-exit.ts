import type { ReportedVehicle } from "@/lib/protocol/report";
import { pointToLocal, rotationFromAngles, transformOf } from "@/lib/space/transform";
import { distance, rounded, type Vec3 } from "@/lib/space/vector";
import { CALLED, EXIT_FAULTS, type Finding } from "../findings";
import { characterIn, faultFrame, type Frame } from "./recording";

/** Whoever has gone further than this from where they were put out got into trouble elsewhere. */
const STAYED_WITHIN = 48;

export interface FailedExit {
  /** As a frame's. */
  at: number;
  /** As it lay then. */
  vehicle: ReportedVehicle;
  /** Where the next report had them, in the vehicle's own space. Null if the exit was refused. */
  seenAt: Vec3 | null;
}

/** The exit that led to a finding, if the frames show one. */
export function failedExitIn(
  frames: Frame[],
  { who, code, vehicle: blamed }: Pick<Finding, "who" | "code" | "vehicle">,
): FailedExit | null {
  const fault = faultFrame(frames);
  const vehicleIn = ({ report }: Frame, id: string | null | undefined): ReportedVehicle | undefined =>
    report.vehicles.find((vehicle) => vehicle.id === id && !vehicle.impossible);
  if (code === "exit-blocked") {
    const vehicle = vehicleIn(fault, blamed);
    return vehicle ? { at: fault.at, vehicle, seenAt: null } : null;
  }
  if (!EXIT_FAULTS.includes(code) && code !== CALLED) return null;

  const untilFault = frames.slice(0, frames.indexOf(fault) + 1);
  const lastInside = untilFault.findLastIndex((frame) => {
    const pawn = characterIn(frame, who)?.pawn;
    return !pawn || pawn.parent;
  });
  const [inside, outside] = [untilFault[lastInside], untilFault[lastInside + 1]];
  if (!inside || !outside) return null;
  const vehicle = vehicleIn(outside, characterIn(inside, who)?.pawn?.parent);
  if (!vehicle) return null;

  const [landed, ended] = [characterIn(outside, who)!.pawn!, characterIn(fault, who)!.pawn!];
  const hasStayed = distance(onGround(landed.position), onGround(ended.position)) <= STAYED_WITHIN;
  if (!hasStayed && (vehicle.id !== blamed || code === CALLED)) return null;
  const seenAt = rounded(pointToLocal(transformOf(vehicle.position, vehicle.angles, vehicle.scale), landed.position));
  // A vehicle with a scale of zero has no space of its own.
  return seenAt.every(Number.isFinite) ? { at: outside.at, vehicle, seenAt } : null;
}

function onGround([x, y]: Vec3): Vec3 {
  return [x, y, 0];
}

/** How a vehicle at these angles lies, such as "on its roof". */
export function postureOf(angles: Vec3): string {
  const { forward, left, up } = rotationFromAngles(angles);
  if (up[2] > 0.985) return "on its wheels";
  if (up[2] > Math.SQRT1_2) return "on a slope";
  if (up[2] < -Math.SQRT1_2) return "on its roof";
  if (Math.abs(forward[2]) > Math.abs(left[2])) return forward[2] < 0 ? "on its nose" : "on its tail";
  return left[2] < 0 ? "on its left side" : "on its right side";
}
