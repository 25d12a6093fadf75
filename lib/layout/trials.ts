import type { Seat } from "@/lib/vehicle/seats";
import { boundsOfBody, type Body } from "@/lib/space/body";
import {
  checkDestination,
  chestOf,
  type DestinationFault,
  type Obstruction,
  type DestinationCheck,
} from "@/lib/space/destination";
import { PLAYER } from "@/lib/space/player";
import { Scene } from "@/lib/space/scene";
import { obstacleSolid, vehicleSolid } from "@/lib/space/solid";
import { pointToWorld, transformOf } from "@/lib/space/transform";
import type { Vec3 } from "@/lib/space/vector";
import { outOfStep } from "./exit-checks";
import { inches } from "./inches";
import type { Offsets } from "@/lib/vehicle/offsets";
import { PARKINGS, TRIAL_IDS, type Parking, type TrialId } from "./parking";

const TRIAL_VEHICLE = "vehicle";

export interface Trial {
  id: TrialId;
  title: string;
  /** It fails if either occupant is refused. No single exit point can pass them all. */
  verdict: "pass" | "fail";
  message: string;
  seats: Record<Seat, DestinationFault | null>;
}

function nameOf({ kind, id }: Obstruction): string {
  if (kind !== "vehicle") return `the ${id}`;
  return id === TRIAL_VEHICLE ? "the vehicle's own body" : "the next car";
}

function explain(verdict: DestinationCheck, exit: Vec3, onSlope: boolean): string {
  if (verdict.valid) {
    const drop = exit[2] - verdict.standing[2];
    return drop > PLAYER.stepHeight ? `Both can get out, with a drop of ${inches(drop)}.` : "Both can get out.";
  }
  if (verdict.reason === "blocked") return `A player would be ${inches(verdict.by.depth)} into ${nameOf(verdict.by)}.`;
  if (verdict.reason === "path-blocked") return `The way from the seat to the exit crosses ${nameOf(verdict.by)}.`;
  if (onSlope) return "There is no ground within reach of the exit.";
  return outOfStep(exit[2]).message;
}

export function runTrial(id: TrialId, body: Body, offsets: Offsets): Trial {
  const { position, angles, obstacles = {}, neighbours = {} }: Parking = PARKINGS[id].park(boundsOfBody(body));
  const transform = transformOf(position, angles);
  const scene = new Scene([
    vehicleSolid(TRIAL_VEHICLE, body, transform),
    ...Object.entries(obstacles).map(([name, obstacle]) => obstacleSolid(name, obstacle)),
    ...Object.entries(neighbours).map(([name, place]) => vehicleSolid(name, body, transformOf(place))),
  ]);
  const exit = pointToWorld(transform, offsets.exitOffset);
  const leave = (seat: Vec3): DestinationCheck =>
    checkDestination(scene, exit, { from: { vehicle: TRIAL_VEHICLE, chest: chestOf(transform, seat) } });
  const driver = leave(offsets.driverSeatOffset);
  const passenger = leave(offsets.passengerSeatOffset);
  const worse = driver.valid ? passenger : driver;
  const only =
    driver.valid === passenger.valid ? "" : ` Only the ${driver.valid ? "driver" : "passenger"} can get out.`;
  return {
    id,
    title: PARKINGS[id].title,
    verdict: worse.valid ? "pass" : "fail",
    message: explain(worse, exit, "slope" in obstacles) + only,
    seats: { Driver: driver.valid ? null : driver.reason, Passenger: passenger.valid ? null : passenger.reason },
  };
}

/** The sandbox's exit test, with the vehicle parked in each of the ways that trap players. */
export function runTrials(body: Body, offsets: Offsets): Trial[] {
  return TRIAL_IDS.map((id) => runTrial(id, body, offsets));
}
