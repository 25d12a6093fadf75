import type { State } from "./states";

/** What a player sees. It is derived from the state and the facts, and nothing is ever decided from it. */
export interface Presentation {
  readonly isInVehicle: boolean;
  readonly camera: "pawn" | "vehicle";
  readonly pose: "standing" | "seated";
  readonly prompt: "enter" | "exit" | "cancel" | "recover";
}

const ON_FOOT = { isInVehicle: false, camera: "pawn", pose: "standing" } as const;
const ABOARD = { isInVehicle: true, camera: "vehicle", pose: "seated" } as const;

const PRESENTATIONS: Record<State, Presentation> = {
  PlayerControlled: { ...ON_FOOT, prompt: "enter" },
  Entering: { ...ON_FOOT, prompt: "cancel" },
  VehicleControlled: { ...ABOARD, prompt: "exit" },
  Exiting: { ...ABOARD, prompt: "cancel" },
  Unavailable: { ...ON_FOOT, prompt: "recover" },
};
const UNAVAILABLE_ABOARD: Presentation = { ...ABOARD, prompt: "recover" };

export function present(state: State, isAttached: boolean): Presentation {
  return state === "Unavailable" && isAttached ? UNAVAILABLE_ABOARD : PRESENTATIONS[state];
}
