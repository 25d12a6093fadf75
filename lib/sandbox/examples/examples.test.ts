import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";
import { unmetExpectations } from "../run/expectation";
import { runScenario } from "../run/run";
import { mainCharacterOf } from "../scenario/declarations";
import { checkScenario, readScenario } from "../scenario/read-scenario";
import { EXAMPLES } from ".";

test.each(Object.entries(EXAMPLES))("%s gives the result that it expects", (_name, file) => {
  const scenario = checkScenario(file);
  expect(scenario.expect).toBeDefined();
  expect(unmetExpectations(scenario.expect, runScenario(scenario))).toEqual([]);
});

test.each(Object.entries(EXAMPLES))("%s breaks no invariant under hardened rules", (_name, file) => {
  expect(runScenario(checkScenario({ ...file, rules: "hardened" })).violations).toEqual([]);
});

test.each([
  ["no-grant", "bo"],
  ["access-levels", "bo"],
  ["drive-covers-passenger", "bo"],
  ["passenger-cannot-drive", "bo"],
  ["revoked-mid-entry", "bo"],
  ["as-shipped-ghost", "ada"],
  ["sold-while-driving", "ada"],
] as const)("%s is about %s", (name, who) => {
  expect(mainCharacterOf(checkScenario(EXAMPLES[name]).steps)).toBe(who);
});

test("an expectation that is not met says where", () => {
  const result = runScenario(checkScenario(EXAMPLES["exit-blocked"]));
  expect(
    unmetExpectations({ characters: { ada: { refused: [] } }, vehicles: { car: { position: [0.009, 1, 0] } } }, result),
  ).toEqual([
    'characters.ada.refused is ["blocked"], but [] was expected.',
    "vehicles.car.position[1] is 0, but 1 was expected.",
  ]);
});

describe.skipIf(sharedIsMissing)("the reference scenarios", () => {
  test("are the gallery, and read without a warning", () => {
    const read = readdirSync(sharedPath("scenarios")).map((file) => [
      file.replace(".json", ""),
      readScenario(readFileSync(sharedPath("scenarios", file))),
    ]);
    const gallery = Object.entries(EXAMPLES).map(([name, file]) => [
      name,
      { scenario: checkScenario(file), warnings: [] },
    ]);
    expect(Object.fromEntries(read)).toEqual(Object.fromEntries(gallery));
  });
});
