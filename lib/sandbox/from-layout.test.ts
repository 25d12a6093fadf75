import { expect, test } from "vitest";
import { TRIAL_IDS } from "@/lib/layout/parking";
import { runTrial } from "@/lib/layout/trials";
import { layoutScenario, trialScenario, type Draft } from "./from-layout";
import { checkScenario } from "./read-scenario";
import { runScenario } from "./run";
import { ORDINARY_CAR } from "./staging";

const { size, ...offsets } = ORDINARY_CAR;
const draftOf = (size: readonly [number, number, number]): Draft => ({
  name: "Sedan",
  offsets,
  appearance: {
    shapeId: null,
    calibration: { up: "+z", forward: "+x", scale: 1, origin: [0, 0, 0], hiddenParts: [] },
    body: { boxes: [{ center: [0, 0, 20], size }] },
  },
});

test.each(TRIAL_IDS)("the sandbox gives the designer's verdict on the trial %s", (trial) => {
  const draft = draftOf(size);
  const { seats } = runTrial(trial, draft.appearance.body, offsets);
  const { ada, bo } = runScenario(checkScenario(trialScenario(draft, trial))).characters;
  expect({ Driver: ada!.refused[0] ?? null, Passenger: bo!.refused[0] ?? null }).toEqual(seats);
  expect(ada!.states).toContain("VehicleControlled");
});

test("both characters stand clear of a very wide vehicle, and can still get in", () => {
  const scenario = layoutScenario(draftOf([500, 300, 100]));
  expect(runScenario(scenario).findings).toEqual([]);
  const steps = [{ at: 0, do: "enter", who: "bo", vehicle: "vehicle", seat: "Passenger" } as const];
  expect(runScenario({ ...scenario, steps, until: 2 }).characters.bo!.seat).toBe("Passenger");
});
