import { describe, expect, test } from "vitest";
import { occupantsOf } from "@/lib/protocol/occupants";
import { diagnose } from "../diagnose";
import { trackFindings, isQueued } from "../queue";
import { explainFinding } from "../wording";
import { remember, NO_PAST, resumeMemory } from "./memory";

const FLEET = { mayEnter: () => true };
const car = (more = {}) => ({
  id: "car",
  position: [0, 0, 0],
  angles: [0, 0, 0],
  driver: null,
  passenger: null,
  ...more,
});
const ON_ITS_ROOF = { position: [0, 0, 56], angles: [0, 30, 180] };
const walker = (id, position, more = {}) => ({
  id,
  connected: true,
  isInVehicle: false,
  pawn: position && { position, parent: null },
  ...more,
});
const rider = (id, position = [10, 16, 12], more = {}) =>
  walker(id, null, { isInVehicle: true, pawn: { position, parent: "car" }, ...more });
const dropped = (seconds) => (seconds < 1.25 ? 400 * seconds ** 2 : 1000 * seconds - 625);

/** Plays least reports from second -1 on. It gives each queued finding with the second at which it was first there. */
function queued(reportAt, { until = 30, every = 0.5, fleet = FLEET, restartAt = NaN } = {}) {
  let past = NO_PAST;
  let tracked = [];
  const found = new Map();
  for (let at = -1; at <= until; at += every) {
    const report = { vehicles: [car()], ...reportAt(at) };
    const now = { report, occupants: occupantsOf(report) };
    const memory = at === restartAt ? resumeMemory(now, tracked, fleet) : remember(past, now, every, fleet);
    // Between instances it travels as JSON.
    past = { ...now, memory: JSON.parse(JSON.stringify(memory)) };
    ({ tracked } = trackFindings(tracked, diagnose(report, fleet, { memory }), report, at * 1000));
    for (const { who, code, cause, vehicle } of tracked.filter(isQueued)) {
      const seen = found.get(`${who} ${code}`) ?? { who, code, cause, vehicle, at, reports: 0 };
      found.set(`${who} ${code}`, { ...seen, last: at, reports: seen.reports + 1 });
    }
  }
  return [...found.values()];
}

/** Ada sits in the car until second 0, and is then where `placeAt` says. */
const afterExit =
  (placeAt, pose = {}, others = () => []) =>
  (at) => ({
    vehicles: [car({ ...pose, driver: at < 0 ? "ada" : null })],
    characters: [at < 0 ? rider("ada") : walker("ada", placeAt(at)), ...others(at)],
  });
const alone = (characterAt) => (at) => ({ characters: [characterAt(at)] });
const inTheCar = (characterAt) => (at) => ({ vehicles: [car({ driver: "ada" })], characters: [characterAt(at)] });

describe.each([
  ["falling", "overturned", afterExit((at) => [0, 0, -24 - dropped(at)], ON_ITS_ROOF)],
  ["falling", "after-exit", afterExit((at) => [0, 64, -dropped(at)])],
  ["falling", null, alone((at) => walker("ada", [at * 300, 0, -dropped(Math.max(0, at))]))],
  ["falling", null, (at) => ({ vehicles: [], characters: [walker("ada", [0, 0, -dropped(Math.max(0, at))])] })],
  [
    "falling",
    "in-vehicle",
    (at) => {
      const position = [0, 0, -dropped(Math.max(0, at))];
      return { vehicles: [car({ position, driver: "ada" }), car({ id: "van" })], characters: [rider("ada", position)] };
    },
  ],
  ["under-vehicle", "overturned", afterExit(() => [0, 0, -10], ON_ITS_ROOF)],
  ["missing-pawn", null, alone((at) => walker("ada", at < 0 ? [0, 64, 0] : null))],
  ["incapacitated-occupant", "dead", inTheCar((at) => rider("ada", undefined, at >= 0 && { condition: "dead" }))],
])("%s (%s)", (code, cause, reportAt) => {
  test.each([0.1, 0.5, 1])("is queued within ten seconds, with a report every %s", (every) => {
    const found = queued(reportAt, { every });
    expect(found).toMatchObject([{ who: "ada", code, cause }]);
    expect(found[0].at).toBeLessThanOrEqual(10);
  });

  test("stays in the queue through a restart of Motorpool", () => {
    const [{ at, last, reports }] = queued(reportAt, { restartAt: 15 });
    expect([last, reports]).toEqual([30, (30 - at) * 2 + 1]);
  });

  test("says likely if it is an inference", () => {
    const { title, cause } = explainFinding(queued(reportAt)[0], { character: () => "Ada", vehicle: () => "Taxi" });
    for (const text of [title, cause]) expect(/likely/i.test(text)).toBe(code !== "incapacitated-occupant");
  });
});

const bo = (position) => () => [walker("bo", position)];

test.each([
  ["a jump from a roof", alone((at) => walker("ada", [at * 110, 0, Math.max(0, 1500 - dropped(Math.max(0, at)))]))],
  ["a jump into a quarry", alone((at) => walker("ada", [0, 0, -Math.min(3000, dropped(Math.max(0, at)))]))],
  ["a skydive", alone((at) => walker("ada", [0, 0, Math.max(0, 15_000 - dropped(Math.max(0, at)))]))],
  [
    "a jump from an aircraft",
    afterExit((at) => [0, 64, Math.max(0, 12_000 - dropped(at))], { position: [0, 0, 12_000] }, bo([900, 0, 0])),
  ],
  ["a skydive into a valley", alone((at) => walker("ada", [0, 0, Math.max(-3000, 8000 - dropped(Math.max(0, at)))]))],
  ["a parachute into a valley", alone((at) => walker("ada", [0, 0, -200 * at]))],
  ["a lift down a mine", alone((at) => walker("ada", null, { pawn: { position: [0, 0, -500 * at], parent: "lift" } }))],
  ["a teleport to a cellar", alone((at) => walker("ada", [0, 0, at < 0 ? 0 : -9000]))],
  [
    "a drive down a mountain",
    (at) => {
      const position = [1000 * at, 0, -300 * at];
      return { vehicles: [car({ position, driver: "ada" }), car({ id: "van" })], characters: [rider("ada", position)] };
    },
  ],
  ["standing beside a car on its roof", afterExit(() => [32, -55, 0], ON_ITS_ROOF)],
  ["a hug", (at) => ({ characters: [walker("ada", [0, 90, 0]), walker("bo", [Math.max(0, -100 * at), 90, 0])] })],
  [
    "a hug for someone who has just got out",
    afterExit(
      () => [0, 64, 0],
      {},
      (at) => bo([at < 1 ? 60 : 5, 64, 0])(),
    ),
  ],
  [
    "getting out into someone and walking on",
    afterExit((at) => [Math.max(0, at - 3) * 110, 64, 0], {}, bo([0, 64, 0])),
  ],
  ["getting out right next to someone", afterExit(() => [0, 64, 0], {}, bo([22.5, 64, 0]))],
  ["a respawn", alone((at) => walker("ada", at >= 0 && at < 7.5 ? null : [0, 64, 0]))],
  ["two minutes of loading", alone((at) => walker("ada", at < 120 ? null : [0, 64, 0]))],
  [
    "a long wait for the dead",
    alone((at) => (at < 0 ? walker("ada", [0, 64, 0]) : walker("ada", null, { condition: "dead" }))),
  ],
  [
    "a faint of five seconds",
    inTheCar((at) => rider("ada", undefined, at >= 0 && at < 5 && { condition: "unconscious" })),
  ],
])("%s is no fault", (_name, reportAt) => {
  expect(queued(reportAt, { until: 150 })).toEqual([]);
});

test("two who were put out into one spot are both queued, until one of them is moved", () => {
  const found = queued(
    afterExit(
      (at) => [at % 1, 64, 0],
      {},
      (at) => bo([at < 20 ? 0 : 500, 64, 0])(),
    ),
  );
  const finding = { code: "overlapping-players", vehicle: "car", at: 6, last: 19.5 };
  expect(found).toMatchObject([
    { who: "ada", ...finding },
    { who: "bo", ...finding },
  ]);
});

test("the fleet's body of a vehicle shows who was put out into it", () => {
  const reportAt = (at) => {
    const { vehicles, characters } = afterExit(() => [0, 64, 0])(at);
    return { characters, vehicles: [...vehicles, car({ id: "van", position: [70, 90, 0] })] };
  };
  const bodyOf = () => ({ boxes: [{ center: [0, 0, 28], size: [180, 72, 56] }] });
  expect(queued(reportAt)).toEqual([]);
  expect(queued(reportAt, { fleet: { ...FLEET, bodyOf } })).toMatchObject([
    { code: "under-vehicle", cause: "after-exit" },
  ]);
});

test("reported footing is believed over an inference, and names the vehicle that was just left", () => {
  const withFooting = (footing) => (at) => {
    const report = afterExit(() => [0, 64, 0], {}, bo([0, 64, 0]))(at);
    return { ...report, characters: report.characters.map((it) => ({ ...it, footing: at < 0 ? "clear" : footing })) };
  };
  expect(queued(withFooting("clear"))).toEqual([]);
  expect(queued(withFooting("overlapping"))).toMatchObject([
    { who: "ada", code: "unsafe-position", vehicle: "car" },
    { who: "bo", code: "unsafe-position", vehicle: null },
  ]);
});

test("a fall outlasts a late position, is not hidden by a car that falls too, and ends with a rescue", () => {
  const found = queued((at) => ({
    vehicles: [car(), car({ id: "lost", position: [0, 0, -90_000 - 1000 * at] })],
    characters: [walker("ada", [0, 0, at >= 20 ? 0 : -dropped(Math.max(0, at % 3 === 0 ? at - 0.5 : at))])],
  }));
  expect(found).toMatchObject([{ code: "falling", last: 19.5 }]);
  expect(found[0].reports).toBe((19.5 - found[0].at) * 2 + 1);
  expect(found[0].at).toBeLessThanOrEqual(10);
});

test("someone who never spawns is queued once loading has had its time", () => {
  expect(
    queued(
      alone(() => walker("ada", null)),
      { until: 200 },
    ),
  ).toMatchObject([{ cause: "never-spawned", at: 180 }]);
});

test("a host says how long a spawn takes, and its own Unavailable then waits as long", () => {
  const lostAtZero = (more, settings) => (at) => ({
    settings,
    characters: [at < 0 ? walker("ada", [0, 64, 0]) : walker("ada", null, more)],
  });
  const slow = { enterDuration: 1, exitDuration: 1, spawnDuration: 20 };
  expect(queued(lostAtZero({}, slow))).toMatchObject([{ code: "missing-pawn", at: 21 }]);
  expect(queued(lostAtZero({ state: "Unavailable" }, slow))).toMatchObject([{ code: "unavailable", at: 21 }]);
  expect(queued(lostAtZero({ state: "Unavailable" }))).toMatchObject([{ code: "unavailable", at: 1 }]);
});

test("the host's clock counts where it has one", () => {
  const slowMotion = (at) => ({ time: 100 + at / 2, characters: [walker("ada", at < 0 ? [0, 64, 0] : null)] });
  expect(queued(slowMotion)).toMatchObject([{ code: "missing-pawn", at: 15 }]);
});
