import { ORDINARY_CAR, type FleetVehicle } from "./builders/placement";
import { SCENARIO_FORMAT } from "./scenario/limits";
import { checkScenario } from "./scenario/read-scenario";
import type { Scenario, Step } from "./scenario/schema";

/** Ada owns the car and Bo may drive it. They stand on its left and right. */
export function scenarioOf(steps: Step[], changes: Partial<Scenario> = {}): Scenario {
  return checkScenario({
    format: SCENARIO_FORMAT,
    characters: { ada: { position: [0, 80, 0] }, bo: { position: [0, -80, 0] } },
    vehicles: { car: { position: [0, 0, 0], ...ORDINARY_CAR, owner: "ada", grants: { bo: "Drive" } } },
    steps,
    until: (steps.at(-1)?.at ?? 0) + 2,
    ...changes,
  });
}

export const ADA_GETS_IN: Step = { at: 0, do: "enter", who: "ada", vehicle: "car", seat: "Driver" };

/** Each vehicle has an owner and a passenger of its own. */
export function fleetOf(count: number): FleetVehicle[] {
  return Array.from({ length: count }, (_, index) => ({
    id: `car-${index}`,
    owner: `owner-${index}`,
    grants: { [`friend-${index}`]: "Passenger" },
  }));
}
