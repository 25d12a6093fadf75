import { isSeated, type ExitOrder, type SeatClaim } from "@/lib/possession/states";
import { nearestDestination } from "@/lib/space/nearest-destination";
import type { ActionContext } from "./action-context";
import { attachmentOf, type Character } from "./entities";

/** How far from the vehicle a rescue looks before it falls back on the spawn spot. */
const RESCUE_RADIUS = 256;

/** Gives a connected character back its pawn, somewhere safe, by the ordinary arrows. */
export function rescue(context: ActionContext, who: Character): void {
  const { world, coordinator } = context;
  if (who.possession.state === "Entering") coordinator.cancel(who);

  const { state } = who.possession;
  if (isSeated(state)) {
    coordinator.exitAtOnce(who, rescueSpot(context, who));
  } else if (state === "Unavailable" && who.connected) {
    world.putOnFoot(who, rescueSpot(context, who).point);
    coordinator.recoverPlayer(who);
  } else if (state === "PlayerControlled" && !world.hasGroundAndRoom(who)) {
    world.putOnFoot(who, spawnSpot(context, who).point);
  }
  for (const seat of world.seatsOf(who)) context.releaseSeat(who, seat);
}

/** A ghost's seat is just cleared. Someone who is really in it has to go somewhere, which makes it a rescue. */
export function freeSeat(context: ActionContext, claim: SeatClaim): void {
  const { world } = context;
  const holder = world.vehicles.get(claim.vehicle)!.seats[claim.seat];
  if (holder === null) return;
  const who = world.characters.get(holder)!;
  const attachment = attachmentOf(who);
  if (attachment?.vehicle === claim.vehicle && attachment.seat === claim.seat) rescue(context, who);
  else context.releaseSeat(who, claim);
}

function rescueSpot(context: ActionContext, who: Character): ExitOrder {
  const { world } = context;
  const seat = world.seatOf(who);
  if (!seat) return spawnSpot(context, who);
  const area = { center: world.vehicles.get(seat.vehicle)!.transform.position, radius: RESCUE_RADIUS };
  const point = nearestDestination(world.scene, world.exitPointOf(seat.vehicle), world.travellerFrom(who, seat), area);
  return point ? { byStaff: true, point, tests: "all" } : spawnSpot(context, who);
}

function spawnSpot({ world, settings }: ActionContext, who: Character): ExitOrder {
  const point = nearestDestination(world.scene, settings.spawn, { pawn: who.id })!;
  return { byStaff: true, point, tests: "ground-and-room" };
}
