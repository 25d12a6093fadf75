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

const WALKING: Presentation = { ...ON_FOOT, prompt: "enter" };
const ENTERING: Presentation = { ...ON_FOOT, prompt: "cancel" };
const LOST_ON_FOOT: Presentation = { ...ON_FOOT, prompt: "recover" };
const RIDING: Presentation = { ...ABOARD, prompt: "exit" };
const EXITING: Presentation = { ...ABOARD, prompt: "cancel" };
const LOST_ABOARD: Presentation = { ...ABOARD, prompt: "recover" };

export function present(state: State, isAttached: boolean): Presentation {
  switch (state) {
    case "PlayerControlled":
      return WALKING;
    case "Entering":
      return ENTERING;
    case "VehicleControlled":
      return RIDING;
    case "Exiting":
      return EXITING;
    case "Unavailable":
      return isAttached ? LOST_ABOARD : LOST_ON_FOOT;
  }
}
