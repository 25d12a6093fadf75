import { expect, test } from "vitest";
import { ARROWS } from "@/lib/possession/arrows";
import { Random } from "../engine/random";
import { unmetExpectations } from "../run/expectation";
import { runScenario } from "../run/run";
import { readScenario } from "../scenario/read-scenario";
import { writeScenario } from "../scenario/write-scenario";
import { fuzz } from "./fuzz";
import { randomScenario } from "./random-scenario";

test("hardened rules survive the fuzzer", () => {
  expect(fuzz({ seed: 1, runs: 300, rules: "hardened" })).toMatchObject({ runs: 300, counterexample: null });
});

test("the fuzzer's scenarios take every arrow and meet every refusal", () => {
  const rows = Array.from(
    { length: 100 },
    (_, seed) => runScenario(randomScenario(Random.seeded(seed), "hardened")).trace,
  ).flat();
  expect(new Set(rows.filter(({ reason }) => !reason).map(({ event }) => event))).toEqual(
    new Set([...ARROWS.map(({ name }) => name), "seat freed"]),
  );
  expect(new Set(rows.flatMap(({ reason }) => reason ?? [])).size).toBe(12);
});

test.each([
  ["keepsSeatOnDisconnect", "seat-matches-pawn"],
  ["keepsVelocityOnEntry", "seat-matches-pawn"],
  ["skipsExitCheck", "exit-is-valid"],
  ["walksDuringEntry", "handoff-blocks-input"],
  ["teleportsInSeat", "seat-matches-pawn"],
  ["pawnTakesInputInSeat", "one-authority"],
])("with %s alone it breaks %s, in a file of at most four steps that hardened rules survive", (name, invariant) => {
  const rules = { [name]: true };
  const counterexample = fuzz({ seed: 1, runs: 100, rules }).counterexample!;
  expect(counterexample.invariant).toBe(invariant);

  const { scenario } = readScenario(writeScenario(counterexample.scenario));
  expect(scenario.steps.length).toBeLessThanOrEqual(4);
  const result = runScenario(scenario);
  expect(result.violations).toContain(invariant);
  expect(unmetExpectations(scenario.expect, result)).toEqual([]);
  expect(runScenario({ ...scenario, rules: "hardened" }).violations).toEqual([]);
  expect(fuzz({ seed: counterexample.seed, runs: 1, rules }).counterexample).toEqual(counterexample);
});

test("destroying occupants with their vehicle is cruel, and breaks no invariant", () => {
  expect(fuzz({ seed: 1, runs: 100, rules: { destroysOccupantsWithVehicle: true } }).counterexample).toBeNull();
});
