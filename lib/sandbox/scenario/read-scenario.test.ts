import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../engine/random";
import { EXAMPLES } from "../examples";
import { randomScenario } from "../fuzz/random-scenario";
import { runScenario } from "../run/run";
import { LIMITS } from "./limits";
import { checkScenario, readScenario } from "./read-scenario";
import { ScenarioError } from "./scenario-error";
import { writeScenario } from "./write-scenario";

const GOOD = EXAMPLES["exit-blocked"];
const { car } = GOOD.vehicles;
const read = (changes: object) => readScenario(JSON.stringify({ ...GOOD, ...changes }));
const crowd = (size: number) =>
  Object.fromEntries(Array.from({ length: size }, (_, id) => [id, { position: [0, 0, 0] }]));

test.each([
  [{ format: "other/1" }, "format"],
  [{ until: -1 }, "until"],
  [{ until: "4" }, "until"],
  [{ rules: "lenient" }, "rules"],
  [{ rules: { skipsExitChek: true } }, "rules"],
  [{ settings: { range: null } }, "settings.range"],
  [{ characters: { ada: { position: [0, 0] } } }, "characters.ada.position"],
  [{ vehicles: { car: { ...car, size: [1, 0, 1] } } }, "vehicles.car.size[1]"],
  [{ vehicles: { car: { ...car, size: undefined } } }, "vehicles.car.size"],
  [{ vehicles: { car: { ...car, grants: { ada: "Fly" } } } }, "vehicles.car.grants.ada"],
  [{ steps: [{ at: 0, do: "dance", who: "ada" }] }, "steps[0].do"],
  [{ steps: [GOOD.steps[0], { at: 0, do: "move", who: "ada", input: [2, 0] }] }, "steps[1].input[0]"],
])("%j is refused with the path %s", (changes, path) => {
  expect(() => read(changes)).toThrow(new RegExp(`^${path.replace(/[[\].]/g, "\\$&")}[ .[]`));
});

test.each([
  [{ steps: [{ at: 0, do: "exit", who: "adda" }] }, 'steps[0].who names the character "adda"'],
  [
    { steps: [{ at: 0, do: "destroyVehicle", vehicle: "constructor" }] },
    'steps[0].vehicle names the vehicle "constructor"',
  ],
  [{ steps: [{ at: 0, do: "removeObstacle", id: "fence" }] }, 'steps[0].id names the obstacle "fence"'],
  [{ vehicles: { car: { ...car, owner: "zed" } } }, 'vehicles.car.owner names the character "zed"'],
  [{ vehicles: { car: { ...car, shape: "van" } } }, 'vehicles.car.shape names the shape "van"'],
])("an unknown id is named: %j", (changes, message) => {
  expect(() => read(changes)).toThrow(message);
});

test("a key from a later format, or a slip of the hand, gets a warning and the file still runs", () => {
  const { scenario, warnings } = read({ settings: { rnage: 10 } });
  expect(warnings).toEqual(["settings.rnage is not part of this format, and is ignored."]);
  expect(runScenario(scenario)).toEqual(runScenario(checkScenario(GOOD)));
});

test("a byte order mark and Windows line ends change nothing", () => {
  const text = `\uFEFF${JSON.stringify(GOOD, null, 2).replaceAll("\n", "\r\n")}`;
  expect(readScenario(Buffer.from(text)).scenario).toEqual(checkScenario(GOOD));
});

test.each([
  ["an empty file", Buffer.from(" \n"), "The file is empty."],
  ["UTF-16", Buffer.from(`\uFEFF${JSON.stringify(GOOD)}`, "utf16le"), "not UTF-8"],
  ["a trailing comma", Buffer.from('{\n  "until": 1,\n}'), "at line 3, column 1"],
  ["too many bytes", Buffer.alloc(LIMITS.bytes + 1), "over 8 MB"],
  ["deep nesting", Buffer.from("[".repeat(100_000) + "]".repeat(100_000)), "levels deep"],
])("%s is refused with its cause", (_name, bytes, message) => {
  expect(() => readScenario(bytes)).toThrow(message);
});

test("population and duration have limits, alone and together", () => {
  expect(() => read({ characters: crowd(LIMITS.characters + 1) })).toThrow("the limit is 5,000");
  expect(() => read({ until: LIMITS.seconds + 1 })).toThrow(/^until .*7,?200/);
  expect(() => read({ characters: { ...crowd(2998), ...GOOD.characters }, until: 2001 })).toThrow("at most 2,000");
});

test("whatever is written reads back the same", () => {
  fc.assert(
    fc.property(fc.nat(), fc.string({ unit: "binary", maxLength: 40 }), (seed, title) => {
      const scenario = { ...randomScenario(Random.seeded(seed), "as-shipped"), title };
      expect(readScenario(Buffer.from(writeScenario(scenario)))).toEqual({
        scenario: JSON.parse(JSON.stringify(scenario)),
        warnings: [],
      });
    }),
    { seed: 1, numRuns: 50 },
  );
});

function pathsIn(value: unknown, path: string[] = []): string[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [[...path, key], ...pathsIn(part, [...path, key])]);
}

test("with any value in any field, a file either runs or is refused as a scenario", () => {
  const odd = fc.constantFrom(undefined, "", "__proto__", "ada", "car", 0, -1, 1e-9, 999_999, 1e300, [], {}, [0, 0, 0]);
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.values(EXAMPLES)),
      fc.nat(),
      fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })),
      (example, pick, value) => {
        const file = structuredClone(example);
        const paths = pathsIn(file);
        const path = paths[pick % paths.length];
        path.slice(0, -1).reduce((part, key) => part[key], file)[path.at(-1)] = value;
        try {
          const { scenario } = readScenario(JSON.stringify(file));
          runScenario({ ...scenario, until: Math.min(scenario.until, 5) });
        } catch (error) {
          expect(error).toBeInstanceOf(ScenarioError);
        }
      },
    ),
    { seed: 1, numRuns: 600 },
  );
});
