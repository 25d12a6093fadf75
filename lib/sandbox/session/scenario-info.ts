import { UNCALIBRATED } from "@/lib/layout/calibration";
import type { Appearance } from "@/lib/layout/schemas";
import { switchesOf, type Switches } from "@/lib/possession/switches";
import { bodyOf } from "../engine/entities";
import { declarationsOf } from "../scenario/declarations";
import type { Scenario, Settings, Step } from "../scenario/schema";
import { settingsOf } from "../scenario/settings";

/** What a page needs of a scenario, apart from its frames. It changes only when something other than a move is recorded. */
export interface ScenarioInfo {
  title: string;
  description: string | undefined;
  switches: Switches;
  settings: Settings;
  /** `joins` is in seconds. */
  characters: Map<string, { name: string; joins: number }>;
  vehicles: Map<string, { name: string; appearance: Appearance }>;
  /** All but the moves. */
  steps: Step[];
}

export function infoOf(scenario: Scenario): ScenarioInfo {
  const { title, description, rules, shapes, appearances = {}, steps } = scenario;
  const declarations = declarationsOf(scenario);
  const looks = new Map(Object.entries(appearances));
  return {
    title,
    description,
    switches: switchesOf(rules),
    settings: settingsOf(scenario),
    characters: new Map(
      Array.from(declarations.characters, ([id, plan]) => [
        id,
        { name: plan.name ?? id, joins: "at" in plan ? Number(plan.at) : 0 },
      ]),
    ),
    vehicles: new Map(
      Array.from(declarations.vehicles, ([id, plan]) => {
        const look = looks.get(plan.shape ?? "") ?? { shapeId: null, calibration: UNCALIBRATED };
        return [id, { name: plan.name ?? id, appearance: { ...look, body: bodyOf(plan, shapes) } }];
      }),
    ),
    steps: steps.filter((step) => step.do !== "move"),
  };
}
