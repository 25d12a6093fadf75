import { expect, test } from "vitest";
import { TRIAL_IDS } from "@/lib/layout/parking";
import { runTrial } from "@/lib/layout/trials";
import { runScenario } from "../run/run";
import { checkScenario } from "../scenario/read-scenario";
import { layoutScenario, trialScenario, type Draft } from "./from-layout";
import { ORDINARY_CAR } from "./placement";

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

test("a failed trial ends on its refusal, following whoever is refused", () => {
  const refusedSeats = new Set<string>();
  for (const trial of TRIAL_IDS) {
    for (const exitOffset of [offsets.exitOffset, [0, 130, 0], [0, -130, 0], [160, 0, 0], [0, 0, 100]] as const) {
      for (const passengerSeatOffset of [offsets.passengerSeatOffset, [10, -90, 12]] as const) {
        const draft = { ...draftOf(size), offsets: { ...offsets, exitOffset, passengerSeatOffset } };
        const { verdict, seats } = runTrial(trial, draft.appearance.body, draft.offsets);
        if (verdict === "pass") continue;
        refusedSeats.add(
          Object.keys(seats)
            .filter((seat) => seats[seat])
            .join(),
        );
        const scenario = trialScenario(draft, trial);
        const { trace, characters } = runScenario(scenario);
        const [followed] = Object.keys(scenario.characters);
        expect(trace.at(-1)).toMatchObject({ who: followed, reason: seats[characters[followed]!.seat!] });
        expect(trace.at(-1)!.reason).not.toBeNull();
      }
    }
  }
  expect([...refusedSeats]).toEqual(expect.arrayContaining(["Passenger", "Driver,Passenger"]));
});

test("both characters stand clear of a very wide vehicle, and can still get in", () => {
  const scenario = layoutScenario(draftOf([500, 300, 100]));
  expect(runScenario(scenario).findings).toEqual([]);
  const steps = [{ at: 0, do: "enter", who: "bo", vehicle: "vehicle", seat: "Passenger" } as const];
  expect(runScenario({ ...scenario, steps, until: 2 }).characters.bo!.seat).toBe("Passenger");
});
