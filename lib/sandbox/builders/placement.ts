import type { Level } from "@/lib/access/levels";
import { boundsOfBody, type Body } from "@/lib/space/body";
import { boundsAround } from "@/lib/space/box";
import type { Offsets } from "@/lib/vehicle/offsets";
import { bodyInGame } from "@/lib/layout/scale";
import type { Appearance } from "@/lib/layout/schemas";
import { hullObstruction } from "@/lib/space/destination";
import { nearestDestination } from "@/lib/space/nearest-destination";
import { PLAYER } from "@/lib/space/player";
import type { Scene } from "@/lib/space/scene";
import type { Solid } from "@/lib/space/solid";
import { rotate } from "@/lib/space/transform";
import { add, rounded, type Vec3 } from "@/lib/space/vector";
import type { AccessPlan, Shapes, VehiclePlan } from "../scenario/schema";

/** What the fleet knows of a vehicle. An ordinary car stands in for whatever it does not. */
export interface FleetVehicle extends AccessPlan {
  id: string;
  name?: string;
  offsets?: Offsets | null;
  appearance?: Appearance | null;
  owner: string | null;
  /** Each character's best level, with groups flattened. */
  grants: Record<string, Level>;
}

export const ORDINARY_CAR = {
  size: [180, 72, 56],
  driverSeatOffset: [10, 16, 12],
  passengerSeatOffset: [10, -16, 12],
  exitOffset: [0, 64, 0],
} as const satisfies Offsets & { size: Vec3 };

const BAY = { length: 480, width: 320 };

/** A vehicle on its wheels at a place on the ground. Its shape joins `shapes`, unless it is there already. */
export function planVehicle(vehicle: FleetVehicle, [x, y]: Vec3, shapes: Shapes): VehiclePlan {
  const { name, offsets, appearance, owner, ownerGroup, grants, impound } = vehicle;
  const { size, ...ordinaryOffsets } = ORDINARY_CAR;
  const scale = appearance?.scale;
  return {
    name,
    position: rounded([x, y, appearance ? -boundsOfBody(bodyInGame(appearance)).min[2] : 0]),
    // A scenario cannot mirror a vehicle, and a mirror image fares the same.
    ...(scale && { scale: [Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2])] }),
    ...(appearance ? { shape: keepShape(appearance, shapes) } : { size }),
    ...(offsets ?? ordinaryOffsets),
    owner,
    ...(ownerGroup && { ownerGroup }),
    grants,
    ...(impound && { impound }),
  };
}

function keepShape({ body, shapeId, calibration }: Appearance, { shapes, appearances }: Shapes): string {
  const look = { shapeId, calibration };
  const textOf = (shape?: Body, appearance?: object): string => JSON.stringify([shape, appearance]);
  const same = Object.keys(shapes).find((id) => textOf(shapes[id], appearances[id]) === textOf(body, look));
  if (same) return same;
  const id = unusedId("shape", (id) => id in shapes);
  shapes[id] = body;
  appearances[id] = look;
  return id;
}

/** Such as `wall-3`. */
export function unusedId(stem: string, isTaken: (id: string) => boolean): string {
  let number = 1;
  while (isTaken(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

/** Bays fill squares of growing size, so that a car park is compact however many vehicles come. */
export function bayAt(index: number): Vec3 {
  const side = Math.floor(Math.sqrt(index));
  const along = index - side * side;
  const [row, column] = along <= side ? [along, side] : [side, along - side - 1];
  return rounded([-row * BAY.length, -column * BAY.width, 0]);
}

export function emptyBay(scene: Scene, from = 0): Vec3 {
  for (let index = from; ; index++) {
    const bay = bayAt(index);
    if (scene.near(boundsAround(bay, BAY.length / 3, BAY.width / 3, 200)).length === 0) return bay;
  }
}

/** Where one more character can stand: by a door if there is room, and clear of the usual exit point. */
export function placeBeside(scene: Scene, { position, rotation, outline: { center, size } }: Solid): Vec3 {
  const places = [44, -44].flatMap((ahead) =>
    [1, -1].map((side) => {
      const aside = center[1] + side * (size[1] / 2 + 2 * PLAYER.radius);
      const [x, y] = add(position, rotate(rotation, [ahead, aside, 0]));
      return rounded([x, y, 0]);
    }),
  );
  return places.find((place) => !hullObstruction(scene, place)) ?? placeNear(scene, places[2]!);
}

export function placeNear(scene: Scene, point: Vec3): Vec3 {
  return rounded(nearestDestination(scene, point, {})!);
}

/** A scenario may name only the characters that it declares. */
export function withAccessOf(plan: VehiclePlan, isDeclared: (who: string) => boolean): VehiclePlan {
  const grants = Object.entries(plan.grants ?? {}).filter(([who]) => isDeclared(who));
  const { ownerGroup } = plan;
  return {
    ...plan,
    ...(ownerGroup && { ownerGroup: { ...ownerGroup, members: ownerGroup.members.filter(isDeclared) } }),
    owner: plan.owner && isDeclared(plan.owner) ? plan.owner : null,
    grants: Object.fromEntries(grants),
  };
}
