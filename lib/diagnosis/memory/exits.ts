// Where exits put people, and who has stayed there inside another player or a vehicle.
import { parentVehicleOf, type Occupant } from "@/lib/protocol/occupants";
import type { ReportedVehicle } from "@/lib/protocol/report";
import { hullDepth } from "@/lib/space/contact";
import { GROUND_NORMAL_Z } from "@/lib/space/player";
import { hullAt, vehicleSolid } from "@/lib/space/solid";
import { rotationFromAngles, transformOf } from "@/lib/space/transform";
import { distance, dot, subtract, type Vec3 } from "@/lib/space/vector";
import type { Finding } from "../findings";
import type { FleetLookup } from "../fleet-lookup";
import { levelDistance, placeOf, type Snapshot, type Step } from "./step";

/** For this many seconds, what befalls someone is put down to the vehicle that they left. */
const JUST_LEFT = 3;
/** Whoever can walk out of an overlap has done so by then. */
export const PINNED_FOR = 5;

// In inches.
/** How far physics may shake a pawn that cannot get free. */
const SHAKEN = 24;
/** Things that touch are reported a little inside each other. */
const SLACK = 0.25;
/** No vehicle reaches further from its origin. */
const VEHICLE_REACH = 600;
/** From an overturned vehicle's origin: lower than the ground beside a car on its side, and within the smallest car's outline. */
const BENEATH = { below: 48, atMostBelow: 200, along: 60, across: 30 };

export interface Exit {
  who: string;
  vehicle: string;
  overturned: boolean;
  at: number;
  /** Where they were first seen on foot. */
  spot: Vec3;
  /** What they have been inside in every report since. */
  pinnedBy: { player: string } | "vehicle" | null;
}

function isOverturned({ angles }: ReportedVehicle): boolean {
  return rotationFromAngles(angles).up[2] < GROUND_NORMAL_Z;
}

/** The exits of the last few seconds, and older ones for as long as they pin someone. */
export function followExits(exits: Exit[], step: Step, fleet: FleetLookup): Exit[] {
  const { before, after, now } = step;
  const followed: Exit[] = [];
  for (const exit of exits) {
    const occupant = after.occupants.get(exit.who);
    if (!occupant?.character.pawn || parentVehicleOf(occupant)) continue;
    const pinnedBy = exit.pinnedBy && whatPins(exit, after, fleet);
    if (pinnedBy || now - exit.at <= JUST_LEFT) followed.push({ ...exit, pinnedBy });
  }
  for (const [who, occupant] of after.occupants) {
    const { pawn } = occupant.character;
    const left = pawn && !parentVehicleOf(occupant) && before.occupants.get(who)?.parent;
    if (!left) continue;
    const exit = { who, vehicle: left.id, overturned: isOverturned(left), at: now, spot: pawn.position };
    followed.push({ ...exit, pinnedBy: whatPins(exit, after, fleet) });
  }
  return followed;
}

function whatPins({ who, spot }: Pick<Exit, "who" | "spot">, now: Snapshot, fleet: FleetLookup): Exit["pinnedBy"] {
  const feet = standingPlaceOf(now.occupants.get(who)!);
  if (!feet || distance(feet, spot) > SHAKEN) return null;
  for (const [player, other] of now.occupants) {
    const theirs = player === who ? null : standingPlaceOf(other);
    if (theirs && hullDepth(hullAt(player, theirs), feet) > SLACK) return { player };
  }
  const isInside = (vehicle: ReportedVehicle): boolean =>
    levelDistance(vehicle.position, feet) < VEHICLE_REACH &&
    (isBeneath(vehicle, feet) || isInBody(vehicle, feet, fleet));
  return now.report.vehicles.some(isInside) ? "vehicle" : null;
}

/** Of someone who could be in the way. A host that reports footing leaves nothing to infer, and a body on the ground is stepped over. */
function standingPlaceOf(occupant: Occupant): Vec3 | null {
  const { footing, condition = "conscious" } = occupant.character;
  return footing === undefined && condition === "conscious" && !parentVehicleOf(occupant) ? placeOf(occupant) : null;
}

/** This needs no body, so it serves for a vehicle that the fleet lacks. */
function isBeneath(vehicle: ReportedVehicle, feet: Vec3): boolean {
  const [x, y, z] = subtract(feet, vehicle.position);
  if (-z < BENEATH.below || -z > BENEATH.atMostBelow || !isOverturned(vehicle)) return false;
  const { forward, left } = rotationFromAngles([0, vehicle.angles[1], 0]);
  return Math.abs(dot(forward, [x, y, 0])) < BENEATH.along && Math.abs(dot(left, [x, y, 0])) < BENEATH.across;
}

function isInBody({ id, position, angles, scale }: ReportedVehicle, feet: Vec3, fleet: FleetLookup): boolean {
  const body = fleet.bodyOf?.(id);
  return body !== undefined && hullDepth(vehicleSolid(id, body, transformOf(position, angles, scale)), feet) > SLACK;
}

/** Both of two players get the finding, although only one may have come out of the vehicle. */
export function pinnedFindings(exits: Exit[], now: number): Finding[] {
  const pinned = exits.filter(({ pinnedBy, at }) => pinnedBy && now - at >= PINNED_FOR);
  const findings = new Map<string, Finding>();
  for (const { who, vehicle, overturned, pinnedBy } of pinned) {
    const facts = { vehicle, seat: null, cause: overturned ? "overturned" : "after-exit" } as const;
    findings.set(who, { who, code: pinnedBy === "vehicle" ? "under-vehicle" : "overlapping-players", ...facts });
    if (pinnedBy !== "vehicle" && !findings.has(pinnedBy!.player))
      findings.set(pinnedBy!.player, { who: pinnedBy!.player, code: "overlapping-players", ...facts });
  }
  return [...findings.values()];
}
