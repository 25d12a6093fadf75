import { present } from "@/lib/possession/presentation";
import { routesToPawn, routesToVehicle } from "@/lib/possession/routing";
import type { Switches } from "@/lib/possession/switches";
import { times } from "@/lib/space/vector";
import { TICKS_PER_SECOND } from "../scenario/time";
import { drive } from "./driving";
import { attachmentOf, NO_INPUT, type Character, type Pawn } from "./entities";
import { shifted } from "./seating";
import { settle, travelOf, walk } from "./walking";
import type { World } from "./world";

/** The movement phase of a tick: input is delivered, pawns move, then vehicles. */
export function moveEverything(world: World, switches: Switches): void {
  for (const who of world.characters.values()) {
    const { pawn, possession } = who;
    who.reachedPawn = pawn !== null && routesToPawn(possession.state, switches);
    who.reachedVehicle = routesToVehicle(possession.state) && deliverToVehicle(world, who);
    who.presentation = present(possession.state, world.isAttached(who));
    if (!pawn) continue;
    if (who.reachedPawn) deliverToPawn(world, who, pawn);
    if (pawn.place.kind === "pawn" && !pawn.isAsleep) settle(world, pawn, pawn.place);
  }
  for (const vehicle of world.vehicles.values()) {
    drive(world, vehicle);
    vehicle.controls = NO_INPUT;
  }
}

/** Whether there was a vehicle to take it. */
function deliverToVehicle(world: World, who: Character): boolean {
  const attachment = attachmentOf(who);
  const vehicle = attachment && world.vehicles.get(attachment.vehicle);
  if (!vehicle || vehicle.suspended) return false;
  if (attachment.seat === "Driver") vehicle.controls = who.input;
  return true;
}

function deliverToPawn(world: World, who: Character, pawn: Pawn): void {
  const { place } = pawn;
  if (place.kind === "pawn") return walk(world, pawn, place, who.input);
  const travel = travelOf(who.input);
  pawn.place = { ...place, offset: shifted(place.offset, world.vehicles.get(place.vehicle)!.transform, travel) };
  pawn.velocity = times(travel, TICKS_PER_SECOND);
}
