import fc from "fast-check";
import { expect, test } from "vitest";
import { REPORT_LIMITS } from "./limits";
import { occupantsOf } from "./occupants";
import { hostReportSchema, reportSchema } from "./report-schema";
import { takeReport } from "./take-report";

const person = (id, more = {}) => ({
  id,
  connected: true,
  pawn: { position: [0, 0, 0], parent: null },
  isInVehicle: false,
  ...more,
});
const rider = (id, parent) => person(id, { pawn: { position: [0, 0, 0], parent }, isInVehicle: true });
const car = (id, more = {}) => ({ id, position: [0, 0, 0], angles: [0, 0, 0], driver: null, passenger: null, ...more });
const offline = (id) => person(id, { connected: false, pawn: null });
const idsOf = (list) => list.map(({ id }) => id);

function take(more) {
  const sent = JSON.stringify({ bootId: "1", sequence: 1, vehicles: [], characters: [], ...more });
  return takeReport(hostReportSchema.parse(JSON.parse(sent)));
}

test.each([
  [
    [0, 0, -1_000_001],
    [0, 0, -1e6],
  ],
  [
    [1, 2, -3.4e38],
    [1, 2, -1e6],
  ],
  [
    ["NaN", "NaN", "NaN"],
    [-1e6, -1e6, -1e6],
  ],
  [
    ["Infinity", 2, "-Infinity"],
    [1e6, 2, -1e6],
  ],
  ["1,NaN,3", [1, -1e6, 3]],
  ["∞,2,-1.5E+07", [1e6, 2, -1e6]],
])("a position of %j is kept, and marked as impossible", (position, clamped) => {
  const { report } = take({
    characters: [person("ada", { pawn: { position, parent: null } }), person("bo")],
    vehicles: [car("lost", { position }), car("spun", { angles: position }), car("taxi")],
  });
  expect(report.characters.map(({ pawn }) => pawn)).toEqual([
    { position: clamped, parent: null, impossible: true },
    { position: [0, 0, 0], parent: null },
  ]);
  expect(report.vehicles.map(({ impossible }) => impossible)).toEqual([true, true, undefined]);
});

test.each(["", null, 7, "a\0", "x".repeat(129)])("a character with the id %j is left out, with a note", (id) => {
  const { report, notes } = take({ characters: [person(id), person("bo")] });
  expect(idsOf(report.characters)).toEqual(["bo"]);
  expect(notes).toEqual([expect.stringMatching(/^characters\.0\.id: .* The entry was left out\.$/)]);
  expect(take({ characters: [person(id)] }).report.characters).toEqual([]);
});

test("a wrong optional fact becomes unknown, and an empty holder or parent is nobody", () => {
  const pawn = { position: [0, 0, 0], parent: "", seat: "Roof" };
  const { report, notes } = take({
    time: "NaN",
    characters: [person("ada", { state: "Dancing", name: "\ud83d", footing: "clear", pawn })],
    vehicles: [car("taxi", { driver: "", scale: ["NaN", 1, 1] })],
    acknowledgements: [{ id: "1", outcome: "done", detail: "x".repeat(501) }],
  });
  expect(report).toMatchObject({ time: undefined, acknowledgements: [{ id: "1", outcome: "done" }] });
  expect(report.characters).toEqual([person("ada", { footing: "clear" })]);
  expect(report.vehicles).toEqual([car("taxi")]);
  expect(notes).toContainEqual(expect.stringMatching(/^characters\.0\.state of “ada”: .* The field was left out\.$/));
  expect(notes).toHaveLength(8);
});

test("of two entries with one id, the one in play is taken", () => {
  const { report, notes } = take({
    characters: [offline("ada"), rider("ada", "taxi")],
    vehicles: [car("taxi"), car("taxi", { driver: "ada" })],
  });
  expect(report).toMatchObject({ characters: [{ connected: true }], vehicles: [{ driver: "ada" }] });
  expect(notes).toHaveLength(2);
});

test("past the limits, those in play are taken first", () => {
  const many = (count, make) => Array.from({ length: count }, (_, index) => make(`n${index}`));
  const { report, notes } = take({
    characters: [...many(2000, offline), rider("ada", "taxi")],
    vehicles: [...many(1100, car), car("taxi", { driver: "ada", passenger: "n1999" })],
  });
  expect(report.characters).toHaveLength(REPORT_LIMITS.characters);
  expect(report.vehicles).toHaveLength(REPORT_LIMITS.vehicles);
  expect(occupantsOf(report).get("ada").parent).toMatchObject({ driver: "ada", passenger: "n1999" });
  expect(notes[0]).toBe("Only 512 of 2001 characters were taken, those in play first.");
  expect(() => take({ characters: Array(REPORT_LIMITS.entries + 1).fill({}) })).toThrow("at most 5000");
});

test("what is left out makes no ghost, and no rider without a seat", () => {
  const { report } = take({
    characters: [
      { ...rider("ada", "taxi"), connected: "yes" },
      rider("bo", "van"),
      rider("cy", "bus"),
      rider("di", "bus"),
    ],
    vehicles: [
      car("taxi", { driver: "ada" }),
      car("van", { driver: "bo", angles: "0,0,0,1" }),
      car("bus", { driver: "cy" }),
      car("bus", { driver: "di" }),
    ],
  });
  expect([...occupantsOf(report).keys()]).toEqual(["cy"]);
});

test("a report with nothing readable is refused, since its host is writing every entry wrongly", () => {
  expect(take({ characters: [{ id: "ada", connected: true, pawn: null }] })).toHaveProperty("refused", {
    "characters.0.isInVehicle": expect.any(String),
  });
});

test("whatever one entry holds, the others are taken and the result is a sound report", () => {
  const sound = () => ({
    characters: [person("odd", { state: "Entering", input: { pawn: true, vehicle: false } }), person("bo")],
    vehicles: [car("odd", { scale: [1, 1, 1] }), car("taxi")],
  });
  const pathsOf = (value, path) =>
    typeof value === "object" && value
      ? [path, ...Object.keys(value).flatMap((key) => pathsOf(value[key], [...path, key]))]
      : [path];
  const paths = Object.entries(sound()).flatMap(([name, [odd]]) => pathsOf(odd, [name, 0]));
  fc.assert(
    fc.property(fc.constantFrom(...paths), fc.jsonValue({ maxDepth: 2 }), (path, junk) => {
      const sent = sound();
      path.slice(0, -1).reduce((value, key) => value[key], sent)[path.at(-1)] = junk;
      const { characters, vehicles } = reportSchema.parse(take(sent).report);
      expect([characters.at(-1), vehicles.at(-1)]).toEqual([person("bo"), car("taxi")]);
    }),
    { seed: 15, numRuns: 1500 },
  );
});
