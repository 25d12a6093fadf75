import { describe, expect, test } from "vitest";
import { diagnose } from "./diagnose";
import { offsetDrift } from "./drift";
import { FINDING_CODES } from "./findings";
import { adaAsGhost, adaDriving, adaOnFoot, OFFSETS } from "./testing";
import { explainFinding, MISSING_FACTS } from "./wording";

const welcoming = { mayEnter: () => true };
const found = (report, fleet = welcoming) => diagnose(report, fleet).findings.map(({ code, cause }) => [code, cause]);
const attachedAt = (position, more = {}) => ({ pawn: { position, parent: "car", ...more } });

test("a full report of a healthy driver or walker leaves nothing in doubt", () => {
  expect(diagnose(adaDriving(), welcoming)).toEqual({ findings: [], unknowns: [] });
  expect(diagnose(adaOnFoot(), welcoming)).toEqual({ findings: [], unknowns: [] });
});

describe.each([
  ["ghost-occupant", "disconnected", adaAsGhost()],
  ["ghost-occupant", "elsewhere", adaOnFoot({}, { passenger: "ada" })],
  ["unlisted-occupant", null, adaDriving({}, { driver: null })],
  ["unlisted-occupant", "no-vehicle", { ...adaDriving(), vehicles: [] }],
  ["off-seat", null, adaDriving(attachedAt([18.1, 16, 12]))],
  ["exit-blocked", "path-blocked", adaDriving({ exitRefusal: { reason: "path-blocked" } })],
  ["stuck-in-handoff", "entering", adaOnFoot({ state: "Entering", stateSince: 96.9 })],
  ["stuck-in-handoff", "exiting", adaDriving({ state: "Exiting", stateSince: 98 })],
  ["unavailable", "no-pawn", adaOnFoot({ state: "Unavailable", pawn: null })],
  ["unavailable", "no-vehicle", adaDriving({ state: "Unavailable" }, { suspended: true })],
  ["unsafe-position", "below-ground", adaOnFoot({ footing: "below-ground" })],
  ["flag-mismatch", "flag-set", adaOnFoot({ isInVehicle: true })],
  ["flag-mismatch", "flag-clear", adaDriving({ isInVehicle: false })],
  ["impossible-position", null, adaOnFoot({ pawn: { position: [0, 0, -1e6], parent: null, impossible: true } })],
  ["impossible-position", "in-vehicle", adaDriving({}, { position: [0, 0, -1e6], impossible: true })],
  ["both-seats", null, adaDriving({}, { passenger: "ada" })],
  ["incapacitated-occupant", "unconscious", adaDriving({ condition: "unconscious" })],
  ["double-authority", null, adaDriving({ input: { pawn: true, vehicle: true } })],
])("%s (%s)", (code, cause, report) => {
  test("is raised alone", () => expect(found(report)).toEqual([[code, cause]]));

  test("is explained by name", () => {
    const [finding] = diagnose(report, welcoming).findings;
    const words = explainFinding(finding, { character: () => "Ada", vehicle: () => "Taxi 12" });
    expect(words.cause).toMatch(/Ada.*\.$/);
    expect(words.remedy).toMatch(/rescue/i);
  });
});

test("access is judged for the seat that is held", () => {
  const ridesOnly = { mayEnter: (_who, _vehicle, seat) => seat === "Passenger" };
  expect(found(adaDriving(), ridesOnly)).toEqual([["access-lapsed", null]]);
  const riding = adaDriving(attachedAt([10, -16, 12]), { driver: null, passenger: "ada" });
  expect(found(riding, ridesOnly)).toEqual([]);
});

test("what stops just short of a limit is no finding", () => {
  expect(found(adaDriving(attachedAt([18, 16, 12])))).toEqual([]);
  expect(found(adaOnFoot({ state: "Entering", stateSince: 97 }))).toEqual([]);
  expect(found(adaDriving({ state: "Exiting", stateSince: 98.1 }))).toEqual([]);
});

test("a seat turns and scales with its vehicle", () => {
  const car = { position: [100, 0, 0], angles: [0, 90, 0], scale: [2, 2, 2] };
  expect(found(adaDriving(attachedAt([68, 20, 24]), car))).toEqual([]);
  expect(found(adaDriving(attachedAt([110, 16, 12]), car))).toEqual([["off-seat", null]]);
});

test("someone who holds both seats is measured from the one they are attached at", () => {
  expect(found(adaDriving(attachedAt([10, -16, 12], { seat: "Passenger" }), { passenger: "ada" }))).toEqual([
    ["both-seats", null],
  ]);
});

test("the ghost of two seats is the one that the pawn is further from, if the offsets are known", () => {
  const findingsAt = (position, offsets) =>
    diagnose(adaDriving(attachedAt(position), { passenger: "ada", offsets }), welcoming).findings;
  expect(findingsAt([10, -16, 12], OFFSETS)).toMatchObject([{ code: "both-seats", seat: "Driver" }]);
  expect(findingsAt([10, 16, 12], OFFSETS)).toMatchObject([{ code: "both-seats", seat: "Passenger" }]);
  expect(findingsAt([10, 16, 12], undefined)).toMatchObject([{ code: "both-seats", seat: null }]);
});

test("a parent that is no vehicle is no fault, unless the fleet knows it for one", () => {
  const carried = (more) => adaOnFoot({ pawn: { position: [0, 0, 900], parent: "lift" }, ...more });
  expect(found(carried())).toEqual([]);
  expect(found(carried({ footing: "overlapping" }))).toEqual([["unsafe-position", "overlapping"]]);
  expect(found(carried(), { ...welcoming, hasVehicle: () => true })).toContainEqual([
    "unlisted-occupant",
    "no-vehicle",
  ]);
});

test("a vehicle of the fleet is in use on two hosts only for those who sit in it", () => {
  const codes = (report, isKnown) =>
    diagnose(report, { ...welcoming, hasVehicle: () => isKnown }, { isInUseElsewhere: () => true }).findings.map(
      ({ code }) => code,
    );
  expect(codes(adaDriving(), true)).toEqual(["duplicate-vehicle"]);
  expect(codes(adaDriving(), false)).toEqual([]);
  expect(codes(adaAsGhost(), true)).toEqual(["ghost-occupant"]);
});

test("the game as shipped gets 'cannot tell' for whatever needs an optional fact", () => {
  const bare = { state: undefined, input: undefined, exitRefusal: undefined, footing: undefined, condition: undefined };
  const unknown = (report) => diagnose(report, { mayEnter: () => undefined }).unknowns.map(({ code }) => code);
  const seated = unknown(adaDriving(bare, { offsets: undefined }));
  const walking = unknown(adaOnFoot(bare));
  expect(walking).toEqual(["double-authority", "stuck-in-handoff", "unavailable", "unsafe-position"]);
  expect(seated).not.toContain("unsafe-position");
  expect(new Set([...seated, ...walking])).toEqual(new Set(FINDING_CODES.filter((code) => MISSING_FACTS[code])));
});

test("the fleet's offsets stand in for those that a host leaves out", () => {
  const report = adaDriving(attachedAt([40, 16, 12]), { offsets: undefined });
  expect(found(report, { ...welcoming, offsetsOf: () => OFFSETS })).toEqual([["off-seat", null]]);
});

test("drift names the offset that differs, and overlooks rounding", () => {
  const used = { ...OFFSETS, driverSeatOffset: [10.001, 16, 12], exitOffset: [0, 60, 3] };
  expect(offsetDrift(OFFSETS, used)).toEqual([
    { offset: "exitOffset", published: [0, 64, 0], reported: [0, 60, 3], distance: 5 },
  ]);
});
