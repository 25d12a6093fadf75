import { expect, test } from "vitest";
import { cutFrames } from "@/lib/diagnosis/recording/cut";
import { failedExitIn } from "@/lib/diagnosis/recording/failed-exit";
import { ReportHistory } from "@/lib/diagnosis/recording/report-history";
import { recorded, rollover } from "@/lib/diagnosis/recording/testing";
import { adaAsGhost, adaDriving, adaOnFoot, OFFSETS } from "@/lib/diagnosis/testing";
import { findingsOf } from "../engine/report";
import { runScenario } from "../run/run";
import { scenarioSchema } from "../scenario/schema";
import { scenarioFromRecording } from "./from-recording";
import { Town } from "./town";

const reenact = (code, reportAt, from = -10) =>
  reenactFrames(recorded(reportAt, from), { who: "ada", code, vehicle: "car" });

function reenactFrames(frames, finding) {
  const { who, code } = finding;
  const ids = new Set(frames.flatMap(({ report }) => report.vehicles.map(({ id }) => id)));
  const result = scenarioFromRecording({
    ...{ host: { name: "Harbour" }, who, code, frames, characters: [{ id: "ada", name: "Ada" }], models: [] },
    exit: failedExitIn(frames, finding),
    vehicles: [...ids].map((id) => ({ id, name: id, modelId: null, offsets: null })),
  });
  scenarioSchema.parse(result.scenario);
  return { ...result, actions: result.scenario.steps.map((step) => step.do) };
}

const turningTo = (after) => (at) => (at < 0 ? adaDriving() : after);

test("a rollover starts with the drive, and it is the exit that puts the player under the map", () => {
  const { scenario, actions, showsFault } = reenact("falling", rollover);
  expect(showsFault).toBe(true);
  expect(scenario.vehicles.car).toMatchObject({ position: [-600, 64, 0], angles: [0, 0, 0] });
  expect([...new Set(actions)]).toEqual(["enter", "placeVehicle", "exit"]);

  const mended = { ...scenario, vehicles: { car: { ...scenario.vehicles.car, ...OFFSETS } } };
  expect(runScenario(mended).findings).toEqual([]);
});

test.each([
  ["ghost-occupant", adaAsGhost(), "disconnect"],
  ["exit-blocked", adaDriving({ exitRefusal: { reason: "blocked" } }), "exit"],
  ["unsafe-position", adaOnFoot({ footing: "overlapping" }), "exit"],
  ["unavailable", adaDriving({ state: "Unavailable" }, { suspended: true }), "suspendVehicle"],
  ["off-seat", adaDriving({ pawn: { position: [10, 50, 12], parent: "car" } }), "teleport"],
  ["access-lapsed", adaDriving(), "revoke"],
])("%s comes about after seconds in which all is well", (code, after, lastAction) => {
  const { scenario, actions, showsFault } = reenact(code, turningTo(after));
  expect([showsFault, actions.at(-1)]).toEqual([true, lastAction]);
  const steps = scenario.steps.filter(({ at }) => at < 7);
  expect(runScenario({ ...scenario, steps, until: 7 }).findings).toEqual([]);
});

test("someone who walks up, gets in and loses their pawn does each in turn", () => {
  const walking = (at) => adaOnFoot({ pawn: { position: [0, 64 - 100 * (at + 2), 0], parent: null } });
  const { actions, showsFault } = reenact("ghost-occupant", (at) =>
    at < -2 ? walking(at) : turningTo(adaAsGhost())(at),
  );
  expect(showsFault).toBe(true);
  expect(actions.filter((action) => ["move", "enter", "disconnect"].includes(action)).join(" ")).toMatch(
    /^(move )+enter disconnect$/,
  );
});

test("it says what it cannot show", () => {
  const flag = reenact("flag-mismatch", turningTo(adaDriving({ isInVehicle: false })));
  expect([flag.showsFault, flag.notes.at(-1)]).toEqual([false, expect.stringMatching(/do not reproduce/)]);
  const short = reenact("ghost-occupant", adaAsGhost, 0);
  expect([short.showsFault, short.notes[0]]).toEqual([false, expect.stringMatching(/Nothing was recorded before/)]);
});

test.each(["as-shipped", "hardened"])(
  "what goes wrong in a busy %s town is re-enacted, following whom it happened to",
  (rules) => {
    const fleet = Array.from({ length: 6 }, (_, n) => ({
      id: `car-${n}`,
      owner: `owner-${n}`,
      grants: { [`guest-${n}`]: "Passenger" },
    }));
    const town = new Town({ rules, seed: 3, bots: 12, faultsPerHour: 60 }, fleet);
    const history = new ReportHistory();
    const missed = [];
    let [open, tried] = [new Set(), 0];
    while (town.time < 240) {
      town.advance(0.5);
      const [report, now] = [town.report(), 1000 * town.time];
      history.add(now, "boot", report);
      const findings = findingsOf(town.simulation, report);
      for (const finding of findings.filter(({ who, code }) => !open.has(who + code))) {
        const { showsFault, scenario } = reenactFrames(
          cutFrames(history.between(now - 60_000, now, "boot"), finding.who, now),
          finding,
        );
        expect(Object.keys(scenario.characters)[0]).toBe(finding.who);
        if (!showsFault) missed.push(finding);
        tried++;
      }
      open = new Set(findings.map(({ who, code }) => who + code));
    }
    expect(tried).toBeGreaterThan(10);
    expect(missed.length / tried, JSON.stringify(missed)).toBeLessThan(0.1);
  },
);
