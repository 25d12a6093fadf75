import fc from "fast-check";
import { expect, test } from "vitest";
import { applyDelta, diffReports } from "@/lib/protocol/delta";
import { diagnose } from "./diagnose";
import { REPORT_LIMITS } from "@/lib/protocol/limits";
import { occupantsOf } from "@/lib/protocol/occupants";
import { EXIT_REFUSALS, FOOTINGS, REPORTED_STATES } from "@/lib/protocol/report";
import { reportSchema } from "@/lib/protocol/report-schema";
import { adaDriving } from "./testing";
import { eventsBetween } from "./timeline";

const RUNS = { seed: 6, numRuns: 300 };
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

const id = fc.constantFrom("ada", "car", "__proto__", "constructor", "76561198000000001", "é 🚕");
const point = fc.tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.nat(3), fc.nat(1));
const listOf = (shape, requiredKeys) =>
  fc.uniqueArray(fc.record(shape, { requiredKeys }), { selector: (item) => item.id, maxLength: 5 });
const reports = fc.record(
  {
    time: fc.nat(100),
    vehicles: listOf(
      { id, position: point, angles: point, scale: point, driver: fc.option(id), passenger: fc.option(id) },
      ["id", "position", "angles", "driver", "passenger"],
    ),
    characters: listOf(
      {
        id,
        connected: fc.boolean(),
        pawn: fc.option(fc.record({ position: point, parent: fc.option(id) })),
        isInVehicle: fc.boolean(),
        state: fc.constantFrom(...REPORTED_STATES),
        stateSince: fc.nat(100),
        exitRefusal: fc.option(
          fc.record({ reason: fc.constantFrom(...EXIT_REFUSALS), at: fc.nat(9) }, { requiredKeys: ["reason"] }),
        ),
        footing: fc.constantFrom(...FOOTINGS),
      },
      ["id", "connected", "pawn", "isInVehicle"],
    ),
  },
  { requiredKeys: ["vehicles", "characters"] },
);

function pathsOf(value, path = []) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[...path, key], ...pathsOf(value[key], [...path, key])]);
}

test("any well-formed report is read unchanged and can be diagnosed, however it contradicts itself", () => {
  fc.assert(
    fc.property(reports, (report) => {
      const read = reportSchema.parse(overTheWire(report));
      expect(read).toEqual(overTheWire(report));
      const known = occupantsOf(read);
      expect(diagnose(read, { mayEnter: () => undefined }).findings.filter(({ who }) => !known.has(who))).toEqual([]);
    }),
    RUNS,
  );
});

test("a report with one value replaced is diagnosed, or refused at that value", () => {
  const damage = fc.tuple(fc.constantFrom(...pathsOf(adaDriving())), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(damage, ([path, junk]) => {
      const report = overTheWire(adaDriving());
      path.slice(0, -1).reduce((value, key) => value[key], report)[path.at(-1)] = junk;
      const { data, error } = reportSchema.safeParse(report);
      if (data) expect(() => diagnose(data, { mayEnter: () => true })).not.toThrow();
      else expect(error.issues[0].path.slice(0, path.length).map(String)).toEqual(path);
    }),
    { ...RUNS, numRuns: 2000 },
  );
});

test.each([
  ["a number for an id", adaDriving({ id: 76561198000000000 }), ["characters", 0, "id"]],
  ["a NUL in an id", adaDriving({}, { driver: "a\0" }), ["vehicles", 0, "driver"]],
  ["half a surrogate pair", adaDriving({ name: "\ud83d" }), ["characters", 0, "name"]],
  [
    "an id listed twice",
    { vehicles: [], characters: Array(2).fill(adaDriving().characters[0]) },
    ["characters", 1, "id"],
  ],
  [
    "too many characters",
    { vehicles: [], characters: Array(REPORT_LIMITS.characters + 1).fill(adaDriving().characters[0]) },
    ["characters"],
  ],
])("%s is refused", (_name, report, path) => {
  expect(reportSchema.safeParse(report).error.issues[0].path).toEqual(path);
});

test("a delta turns any report into any other", () => {
  const sorted = (report) => {
    const byId = (a, b) => (a.id < b.id ? -1 : 1);
    return overTheWire({
      ...report,
      vehicles: report.vehicles.toSorted(byId),
      characters: report.characters.toSorted(byId),
    });
  };
  fc.assert(
    fc.property(reports, reports, (before, after) => {
      expect(sorted(applyDelta(before, overTheWire(diffReports(before, after))))).toEqual(sorted(after));
    }),
    RUNS,
  );
});

test("a delta holds only what changed", () => {
  expect(diffReports(adaDriving(), adaDriving({}, { position: [1, 0, 0] }))).toMatchObject({
    vehicles: { put: [], patch: [{ id: "car", position: [1, 0, 0] }], drop: [] },
    characters: { put: [], patch: [], drop: [] },
  });
});

test("a timeline tells of a disconnect and a refusal, and not of driving about", () => {
  const between = (before, after) => eventsBetween(occupantsOf(before).get("ada"), occupantsOf(after).get("ada"));
  expect(between(adaDriving(), adaDriving({ pawn: { position: [9, 9, 9], parent: "car" } }))).toEqual([]);
  expect(between(adaDriving(), { ...adaDriving(), characters: [] })).toEqual([{ kind: "disconnected" }]);
  expect(between(adaDriving(), adaDriving({ exitRefusal: { reason: "blocked", at: 1 } }))).toEqual([
    { kind: "exit-refused", reason: "blocked" },
  ]);
});
