import type { Coordinator } from "@/lib/possession/coordinator";
import type { SeatClaim } from "@/lib/possession/states";
import type { Switches } from "@/lib/possession/switches";
import type { Scenario, Settings } from "../scenario/schema";
import type { Bots } from "./bots/bots";
import type { Character } from "./entities";
import type { World } from "./world";

/** How a scenario starts. */
export type Setup = Pick<Scenario, "rules" | "settings" | "characters" | "vehicles" | "shapes" | "obstacles">;

/** The parts of a simulation that a step may use. */
export interface ActionContext {
  readonly setup: Setup;
  readonly settings: Settings;
  readonly switches: Switches;
  readonly world: World;
  readonly coordinator: Coordinator<Character>;
  readonly bots: Bots;
  /** Frees a seat whose holder is not sitting in it. No state changes, so the coordinator has no part in it. */
  releaseSeat(who: Character, seat: SeatClaim): void;
}
