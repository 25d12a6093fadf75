import { isSeated, type State } from "./states";
import type { Switches } from "./switches";

export function routesToPawn(state: State, switches: Switches): boolean {
  if (state === "PlayerControlled") return true;
  return state === "Entering" ? switches.walksDuringEntry : switches.pawnTakesInputInSeat && isSeated(state);
}

/** A passenger's input goes there too, and the vehicle ignores it. */
export function routesToVehicle(state: State): boolean {
  return state === "VehicleControlled";
}
