import { isSeated, type ExitOrder, type SeatClaim } from "@/lib/possession/states";
import { nearestDestination } from "@/lib/space/nearest-destination";
import { attachmentOf, type Character } from "./entities";
import type { Simulation } from "./simulation";

/** How far from the vehicle a rescue looks before it falls back on the spawn spot. */
export const RESCUE_RADIUS = 256;

/** Gives a connected character back its pawn, somewhere safe, by the ordinary arrows. */
export function rescue(simulation: Simulation, who: Character): void {
  const { world, coordinator } = simulation;
  if (who.possession.state === "Entering") coordinator.cancel(who);

  const { state } = who.possession;
  if (isSeated(state)) {
    coordinator.exitAtOnce(who, rescueSpot(simulation, who));
  } else if (state === "Unavailable" && who.connected) {
    world.putOnFoot(who, rescueSpot(simulation, who).point);
    coordinator.recoverPlayer(who);
  } else if (state === "PlayerControlled" && !world.hasGroundAndRoom(who)) {
    world.putOnFoot(who, spawnSpot(simulation, who).point);
  }
  for (const seat of world.seatsOf(who)) simulation.releaseSeat(who, seat);
}

/** A ghost's seat is just cleared. Someone who is really in it has to go somewhere, which makes it a rescue. */
export function freeSeat(simulation: Simulation, claim: SeatClaim): void {
  const { world } = simulation;
  const holder = world.vehicles.get(claim.vehicle)!.seats[claim.seat];
  if (holder === null) return;
  const who = world.characters.get(holder)!;
  const attachment = attachmentOf(who);
  if (attachment?.vehicle === claim.vehicle && attachment.seat === claim.seat) rescue(simulation, who);
  else simulation.releaseSeat(who, claim);
}

function rescueSpot(simulation: Simulation, who: Character): ExitOrder {
  const { world } = simulation;
  const seat = world.seatOf(who);
  if (!seat) return spawnSpot(simulation, who);
  const area = { center: world.vehicles.get(seat.vehicle)!.transform.position, radius: RESCUE_RADIUS };
  const point = nearestDestination(world.scene, world.exitPointOf(seat.vehicle), world.travellerFrom(who, seat), area);
  return point ? { byStaff: true, point, tests: "all" } : spawnSpot(simulation, who);
}

function spawnSpot({ world, settings }: Simulation, who: Character): ExitOrder {
  const point = nearestDestination(world.scene, settings.spawn, { pawn: who.id })!;
  return { byStaff: true, point, tests: "ground-and-room" };
}
