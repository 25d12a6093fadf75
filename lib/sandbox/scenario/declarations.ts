import type { Obstacle } from "@/lib/space/solid";
import type { CharacterPlan, Scenario, Step, VehiclePlan } from "./schema";

export interface Declarations {
  characters: Map<string, CharacterPlan>;
  vehicles: Map<string, VehiclePlan>;
  obstacles: Map<string, Obstacle>;
}

/** Everyone and everything that a scenario declares, at its start or in a step. */
export function declarationsOf(scenario: Scenario): Declarations {
  const characters = new Map(Object.entries(scenario.characters));
  const vehicles = new Map(Object.entries(scenario.vehicles));
  const obstacles = new Map(Object.entries(scenario.obstacles ?? {}));
  for (const step of scenario.steps) {
    if (step.do === "addCharacter" && !characters.has(step.who)) characters.set(step.who, step);
    if (step.do === "addVehicle" && !vehicles.has(step.vehicle)) vehicles.set(step.vehicle, step);
    if (step.do === "addObstacle") obstacles.set(step.id, step);
  }
  return { characters, vehicles, obstacles };
}

/** The character that the most steps name, and of several the first to be named. */
export function mainCharacterOf(steps: readonly Step[]): string | undefined {
  const counts = new Map<string, number>();
  for (const step of steps) {
    if ("who" in step && step.who !== null) counts.set(step.who, (counts.get(step.who) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}
