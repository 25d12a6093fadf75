import type { Level } from "@/lib/access/levels";
import type { Offsets } from "@/lib/vehicle/offsets";
import { add, subtract } from "@/lib/space/vector";
import type { VehiclePlan } from "../scenario/schema";
import type { ActionContext } from "./action-context";
import { destroyPawn } from "./character-actions";
import { attachmentOf, bodyOf, newVehicle, type Vehicle } from "./entities";
import { seatOffset } from "@/lib/vehicle/seats";

export function addVehicle({ world, setup }: ActionContext, id: string, plan: VehiclePlan): void {
  if (world.vehicles.has(id)) return;
  world.wrecks.delete(id);
  world.addVehicle(newVehicle(id, plan, bodyOf(plan, setup.shapes)));
}

export function destroyVehicle(context: ActionContext, vehicle: Vehicle): void {
  const { world, coordinator, switches } = context;
  if (switches.destroysOccupantsWithVehicle) {
    for (const who of world.occupantsOf(vehicle)) destroyPawn(context, who);
  }
  const survivors = world.occupantsOf(vehicle).map((who) => ({ who, position: world.positionOf(who)! }));
  world.removeVehicle(vehicle);
  for (const { who, position } of survivors) {
    coordinator.verifyContext(who);
    world.putOnFoot(who, position);
  }
  for (const { who } of survivors) coordinator.recoverPlayer(who);
}

export function suspendVehicle({ world, coordinator }: ActionContext, vehicle: Vehicle): void {
  vehicle.suspended = true;
  vehicle.speed = 0;
  for (const who of world.occupantsOf(vehicle)) coordinator.verifyContext(who);
}

export function resumeVehicle({ world, coordinator }: ActionContext, vehicle: Vehicle): void {
  if (!vehicle.suspended) return;
  vehicle.suspended = false;
  for (const who of world.occupantsOf(vehicle)) coordinator.recoverVehicle(who);
}

/** An impounded vehicle cannot be lent, but a grant on it can be revoked. */
export function setGrant(vehicle: Vehicle, who: string, level: Level | null): void {
  if (level && vehicle.impound) return;
  const grants = new Map(vehicle.grants);
  if (level) grants.set(who, level);
  else grants.delete(who);
  vehicle.grants = grants;
}

export function transfer(vehicle: Vehicle, owner: string | null): void {
  if (vehicle.impound || (vehicle.owner === owner && !vehicle.ownerGroup)) return;
  vehicle.owner = owner;
  vehicle.ownerGroup = null;
  vehicle.grants = new Map();
}

/** Whoever is seated moves with their seat. */
export function setOffsets({ world }: ActionContext, vehicle: Vehicle, offsets: Offsets): void {
  const before = { ...vehicle };
  const { driverSeatOffset, passengerSeatOffset, exitOffset } = offsets;
  vehicle.offsets = { driverSeatOffset, passengerSeatOffset, exitOffset };
  for (const who of world.occupantsOf(vehicle)) {
    const attachment = attachmentOf(who)!;
    const drift = subtract(attachment.offset, seatOffset(before.offsets, attachment.seat));
    world.attach(who, attachment, add(seatOffset(vehicle.offsets, attachment.seat), drift));
  }
}
