import { UNCALIBRATED } from "@/lib/layout/calibration";
import type { Appearance } from "@/lib/layout/schemas";
import { switchesOf, type Switches } from "@/lib/possession/switches";
import { castOf } from "@/lib/sandbox/scenario/declarations";
import { bodyOf } from "@/lib/sandbox/engine/entities";
import type { Scenario, Settings, Step } from "@/lib/sandbox/scenario/schema";
import { settingsOf } from "@/lib/sandbox/scenario/settings";

/** What a page needs of a scenario, apart from its frames. It changes only when something other than a move is recorded. */
export interface Script {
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

export function scriptOf(scenario: Scenario): Script {
  const { title, description, rules, shapes, appearances = {}, steps } = scenario;
  const cast = castOf(scenario);
  const looks = new Map(Object.entries(appearances));
  return {
    title,
    description,
    switches: switchesOf(rules),
    settings: settingsOf(scenario),
    characters: new Map(
      Array.from(cast.characters, ([id, plan]) => [
        id,
        { name: plan.name ?? id, joins: "at" in plan ? Number(plan.at) : 0 },
      ]),
    ),
    vehicles: new Map(
      Array.from(cast.vehicles, ([id, plan]) => {
        const look = looks.get(plan.shape ?? "") ?? { shapeId: null, calibration: UNCALIBRATED };
        return [id, { name: plan.name ?? id, appearance: { ...look, body: bodyOf(plan, shapes) } }];
      }),
    ),
    steps: steps.filter((step) => step.do !== "move"),
  };
}
