import type { Action } from "../scenario/schema";
import type { ActionContext } from "./action-context";
import { addCharacter, destroyPawn, exit, spawnPawn, teleport } from "./character-actions";
import { accessFrom, newWall, NO_INPUT, type Character, type Vehicle } from "./entities";
import { freeSeat, rescue } from "./rescue";
import {
  addVehicle,
  destroyVehicle,
  resumeVehicle,
  setGrant,
  setOffsets,
  suspendVehicle,
  transfer,
} from "./vehicle-actions";

const OWN_DOING: Action["do"][] = ["move", "enter", "exit"];

/** A step's immediate effects. One that makes no sense, such as a change to a destroyed vehicle, does nothing. */
export function applyAction(context: ActionContext, action: Action): void {
  const { world } = context;
  switch (action.do) {
    case "addCharacter":
      return addCharacter(context, action.who, action);
    case "addVehicle":
      return addVehicle(context, action.vehicle, action);
    case "addObstacle":
      return world.addObstacle(newWall(action.id, action));
    case "removeObstacle":
      return world.removeObstacle(action.id);
  }
  if (action.do === "enter" || !("vehicle" in action)) {
    const who = world.characters.get(action.who);
    if (who) applyToCharacter(context, who, action);
  } else {
    const vehicle = world.vehicles.get(action.vehicle);
    if (vehicle) applyToVehicle(context, vehicle, action);
  }
}

function applyToCharacter(context: ActionContext, who: Character, action: Action): void {
  const { coordinator, bots } = context;
  if (who.condition !== "conscious" && OWN_DOING.includes(action.do)) return;
  switch (action.do) {
    case "setCondition":
      who.condition = action.condition;
      if (who.condition !== "conscious") who.input = NO_INPUT;
      return;
    case "move":
      who.input = action.input;
      return;
    case "enter":
      return coordinator.enter(who, { vehicle: action.vehicle, seat: action.seat });
    case "exit":
      return exit(context, who);
    case "cancel":
      return coordinator.cancel(who);
    case "recoverPlayer":
      return coordinator.recoverPlayer(who);
    case "recoverVehicle":
      return coordinator.recoverVehicle(who);
    case "rescue":
      return rescue(context, who);
    case "teleport":
      return teleport(context, who, action.position);
    case "disconnect":
      who.connected = false;
      return destroyPawn(context, who);
    case "destroyPawn":
      return destroyPawn(context, who);
    case "reconnect":
      who.connected = true;
      return spawnPawn(context, who, action.position);
    case "spawnPawn":
      return spawnPawn(context, who, action.position);
    case "startBot":
      return bots.start(who, action);
    case "stopBot":
      if (bots.stop(who)) who.input = NO_INPUT;
  }
}

function applyToVehicle(context: ActionContext, vehicle: Vehicle, action: Action): void {
  switch (action.do) {
    case "placeVehicle":
      return context.world.placeVehicle(vehicle, action.position, action.angles ?? vehicle.angles);
    case "destroyVehicle":
      return destroyVehicle(context, vehicle);
    case "suspendVehicle":
      return suspendVehicle(context, vehicle);
    case "resumeVehicle":
      return resumeVehicle(context, vehicle);
    case "grant":
      return setGrant(vehicle, action.who, action.level);
    case "revoke":
      return setGrant(vehicle, action.who, null);
    case "transfer":
      return transfer(vehicle, action.who);
    case "impound":
      vehicle.impound ??= { reason: action.reason };
      return;
    case "release":
      vehicle.impound = null;
      return;
    case "freeSeat":
      return freeSeat(context, action);
    case "setOffsets":
      return setOffsets(context, vehicle, action);
    case "setAccess":
      Object.assign(vehicle, accessFrom(action));
  }
}
