import { present } from "@/lib/possession/presentation";
import { routesToPawn, routesToVehicle } from "@/lib/possession/routing";
import type { Switches } from "@/lib/possession/switches";
import type { Hull } from "@/lib/space/solid";
import { times } from "@/lib/space/vector";
import { drive } from "./driving";
import { attachmentOf, carrierOf, NO_INPUT, type Character, type Pawn } from "./entities";
import { shifted } from "./seating";
import { TICKS_PER_SECOND } from "./time";
import { settle, travelOf, walk } from "./walking";
import type { World } from "./world";

/** The movement phase of a tick: input is delivered, pawns move, then vehicles. */
export function moveEverything(world: World, switches: Switches): void {
  for (const who of world.characters.values()) {
    const { pawn, possession } = who;
    who.reachedPawn = pawn !== null && routesToPawn(possession.state, switches);
    who.reachedVehicle = routesToVehicle(possession.state) && deliverToVehicle(who);
    who.presentation = present(possession.state, carrierOf(who) !== null);
    if (!pawn) continue;
    if (who.reachedPawn) deliverToPawn(world, who, pawn);
    if (!pawn.carrier && !pawn.isSettled) settle(world, pawn, pawn.place as Hull);
  }
  for (const vehicle of world.vehicles.values()) {
    drive(world, vehicle);
    vehicle.controls = NO_INPUT;
  }
}

/** Whether there was a vehicle to take it. */
function deliverToVehicle(who: Character): boolean {
  const vehicle = carrierOf(who);
  if (!vehicle || vehicle.suspended) return false;
  if (attachmentOf(who)!.seat === "Driver") vehicle.controls = who.input;
  return true;
}

function deliverToPawn(world: World, who: Character, pawn: Pawn): void {
  if (!pawn.carrier) return walk(world, pawn, pawn.place as Hull, who.input);
  const seat = attachmentOf(who)!;
  const travel = travelOf(who.input);
  pawn.place = { ...seat, offset: shifted(seat.offset, pawn.carrier.transform, travel) };
  pawn.velocity = times(travel, TICKS_PER_SECOND);
}
