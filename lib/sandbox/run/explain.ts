import { LEVEL_FOR_SEAT } from "@/lib/access/levels";
import type { Reason } from "@/lib/possession/conditions";
import type { Decision } from "@/lib/possession/decision";
import type { SeatClaim } from "@/lib/possession/states";
import type { Obstruction, DestinationCheck } from "@/lib/space/destination";
import { distance } from "@/lib/space/vector";
import { attachmentOf, type Character } from "../engine/entities";
import type { World } from "../engine/world";

/** A decision in a sentence. To be called as it is announced, while the facts are those that were judged. */
export function explain(world: World, decision: Decision<Character>): string {
  return decision.reason ? refusal(world, decision, decision.reason) : success(world, decision);
}

export function explainFreedSeat(world: World, who: Character, seat: SeatClaim): string {
  return `Staff free ${seatName(world, seat)}, which ${who.name} was holding.`;
}

function success(world: World, { who, arrow }: Decision<Character>): string {
  const { claim, order } = who.possession;
  switch (arrow.name) {
    case "enter request":
      return `${who.name} starts to get into ${seatName(world, claim!)}.`;
    case "entry commit":
      return `${who.name} sits down in ${seatName(world, claim!)}.`;
    case "exit request":
      return order?.byStaff
        ? `Staff ${order.tests === "none" ? "teleport" : "rescue"} ${who.name} from ${ownVehicle(world, who)}.`
        : `${who.name} starts to get out of ${ownVehicle(world, who)}.`;
    case "exit commit":
      return `${who.name} is out of ${ownVehicle(world, who)}${order?.tests === "none" ? ", at a place that nobody checked" : ""}.`;
    case "context lost":
      return `${who.name} controls nothing: ${whatIsLost(world, who)}.`;
    case "recover player":
      return `${who.name} has ground and room, and is back on foot.`;
    case "recover vehicle":
      return `${who.name} is back in ${seatName(world, attachmentOf(who)!)}.`;
  }
}

function refusal(world: World, decision: Decision<Character>, reason: Reason): string {
  const { who, from } = decision;
  const direction = from === "Entering" ? "in" : "out";
  switch (reason) {
    case "no-vehicle":
    case "no-access":
    case "out-of-range":
    case "seat-taken":
      return `${who.name} cannot take ${seatName(world, who.possession.claim!)}: ${whyNotSeat(world, who, reason)}.`;
    case "no-ground":
    case "blocked":
    case "path-blocked":
      return whyNotOut(world, who);
    case "cancelled":
      return `${who.name} stops getting ${direction}: the handoff was cancelled.`;
    case "busy":
      return from === "VehicleControlled"
        ? `${who.name} is already in ${ownVehicle(world, who)}, and must get out first.`
        : `${who.name} is still getting ${direction}. Wait, or cancel it.`;
    case "not-seated":
      return `${who.name} is on foot, and has nothing to get out of.`;
    case "unavailable":
      return `${who.name} is unavailable, and must be recovered or rescued first.`;
    case "not-verified":
      return whyNotRecovered(world, decision);
  }
}

function whyNotSeat(world: World, who: Character, reason: Reason): string {
  const { vehicle: id, seat } = who.possession.claim!;
  const vehicle = world.vehicles.get(id);
  if (!vehicle) return "the vehicle is gone";
  if (reason === "no-vehicle") return "the vehicle is suspended";
  if (reason === "no-access") {
    const { impound, ownerGroup } = vehicle;
    if (impound) return `the vehicle is impounded${impound.reason ? ` (${impound.reason})` : ""}, and admits nobody`;
    const held = vehicle.grants.get(who.id);
    const outside = ownerGroup ? `is not in ${ownerGroup.name}, which owns it, and ` : "";
    return `it needs ${LEVEL_FOR_SEAT[seat]} access, and ${who.name} ${outside}has ${held ? `only a ${held} grant` : "no grant"}`;
  }
  if (reason === "out-of-range") {
    const away = Math.ceil(distance(world.positionOf(who)!, vehicle.transform.position));
    return `the vehicle is ${away} inches away, and the range is ${world.range}`;
  }
  const holder = world.characters.get(vehicle.seats[seat]!)!;
  if (world.occupantsOf(vehicle).includes(holder)) return `${holder.name} is in it`;
  return `it is held by ${holder === who ? "their own ghost" : `the ghost of ${holder.name}`}, until a rescue frees it`;
}

function whyNotOut(world: World, who: Character): string {
  const check = world.checkExit(who);
  const wayOut =
    "by" in check && check.by.kind === "pawn" ? "One of them must move." : "Move the vehicle or rescue them.";
  return `${who.name} cannot get out of ${ownVehicle(world, who)}: ${whyNotThere(world, check, "at the exit point")}. ${wayOut}`;
}

function whyNotThere(world: World, check: DestinationCheck, where: string): string {
  if (check.valid || check.reason === "no-ground") return `there is no ground to stand on ${where}`;
  const culprit = nameOfObstruction(world, check.by);
  return check.reason === "blocked"
    ? `${culprit} leaves no room ${where}, by ${Math.ceil(check.by.depth)} in`
    : `${culprit} is between the seat and the exit point`;
}

function whyNotRecovered(world: World, { who, from, arrow }: Decision<Character>): string {
  if (from !== "Unavailable") return `${who.name} is not unavailable, so there is nothing to recover.`;
  const attached = world.isAttached(who);
  if (arrow.name === "recover vehicle") {
    const why = who.pawn && !attached ? "their pawn is on foot" : whatIsLost(world, who);
    return `${who.name} cannot be recovered in a seat: ${why}.`;
  }
  const why = !who.pawn
    ? whatIsLost(world, who)
    : attached
      ? `their pawn is still attached to ${ownVehicle(world, who)}`
      : whyNotThere(world, world.checkFooting(who), "where their pawn is");
  return `${who.name} cannot be recovered on foot: ${why}.`;
}

function whatIsLost(world: World, who: Character): string {
  if (!who.pawn) return who.connected ? "their pawn is gone" : "they have disconnected";
  const vehicle = world.vehicles.get(attachmentOf(who)!.vehicle);
  const fate = !vehicle ? "was destroyed" : vehicle.suspended ? "is suspended" : "does not list them";
  return `${ownVehicle(world, who)} ${fate}`;
}

function nameOfObstruction(world: World, { kind, id }: Obstruction): string {
  if (kind === "pawn") return world.characters.get(id)!.name;
  if (kind === "vehicle") return `the body of ${world.nameOfVehicle(id)}`;
  return kind === "ground" ? "the ground" : `the obstacle “${id}”`;
}

function ownVehicle(world: World, who: Character): string {
  return world.nameOfVehicle(attachmentOf(who)!.vehicle);
}

function seatName(world: World, { vehicle, seat }: SeatClaim): string {
  return `the ${seat.toLowerCase()} seat of ${world.nameOfVehicle(vehicle)}`;
}
