import { boundsOf } from "@/lib/space/collider-bounds";
import { solidAt } from "@/lib/space/solid";
import { pointToWorld, rotationFromAngles, type Angles } from "@/lib/space/transform";
import { rounded, type Vec3 } from "@/lib/space/vector";
import type { Action } from "../scenario/schema";
import type { Vehicle } from "./entities";

type Posed = Pick<Vehicle, "id" | "angles" | "transform" | "solid" | "offsets">;

/** Where a vehicle's origin is when it is turned to these angles on the spot, and rests on the ground. */
export function restingPlace({ solid, transform }: Posed, angles: Angles): Vec3 {
  const [x, y] = transform.position;
  return rounded([x, y, -boundsOf(solidAt(solid, [x, y, 0], rotationFromAngles(angles))).min[2]]);
}

function turned(vehicle: Posed, angles: Angles): Action {
  return { do: "placeVehicle", vehicle: vehicle.id, position: restingPlace(vehicle, angles), angles: rounded(angles) };
}

export function flipped(vehicle: Posed): Action {
  return turned(vehicle, [0, vehicle.angles[1], 180]);
}

/** Onto the side that its exit is on, which puts the exit point under the ground. */
export function rolledOntoExit(vehicle: Posed): Action {
  return turned(vehicle, [0, vehicle.angles[1], vehicle.offsets.exitOffset[1] < 0 ? 90 : -90]);
}

export function righted(vehicle: Posed): Action {
  return turned(vehicle, [0, vehicle.angles[1], 0]);
}

/** The step that stands a wall on the vehicle's exit point, along its side and too high to stand on. */
export function wallOnExit({ transform, offsets, angles }: Posed, id: string, length = 200): Action {
  const [x, y, z] = pointToWorld(transform, offsets.exitOffset);
  const height = Math.max(0, Math.round(z)) + 96;
  return {
    do: "addObstacle",
    id,
    center: rounded([x, y, height / 2]),
    size: [length, 12, height],
    angles: rounded([0, angles[1], 0]),
  };
}
