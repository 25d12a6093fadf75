import { expect, test } from "vitest";
import type { Report } from "@/lib/protocol/report";
import { findingsOf, reportOf } from "../engine/report";
import { play, runScenario } from "../run/run";
import { checkScenario } from "../scenario/read-scenario";
import type { Scenario, Step } from "../scenario/schema";
import { ADA_GETS_IN, fleetOf, scenarioOf } from "../testing";
import { scenarioFromReport, vehiclesAround } from "./from-report";
import { Town } from "./town";

const WALL: Step = { at: 2, do: "addObstacle", id: "wall", center: [0, 64, 50], size: [200, 10, 100] };
const DISCONNECT: Step = { at: 2, do: "disconnect", who: "ada" };
const CAR = { id: "car", name: "Taxi 12", owner: "ada", grants: { bo: "Drive", absent: "Use" } } as const;

function reopened(report: Report, who = "ada", vehicles: object[] = [CAR]) {
  const { scenario, notes } = scenarioFromReport({ report, who, title: "A moment", vehicles: vehicles as never });
  return { scenario, notes, findings: runScenario(checkScenario(scenario)).findings };
}

test.each<[string, Scenario["rules"], Step[]]>([
  ["ghost-occupant", "as-shipped", [DISCONNECT]],
  ["ghost-occupant", "as-shipped", [DISCONNECT, { at: 3, do: "reconnect", who: "ada", position: [0, 90, 0] }]],
  ["exit-blocked", "hardened", [WALL, { at: 3, do: "exit", who: "ada" }]],
  ["unsafe-position", "as-shipped", [WALL, { at: 3, do: "exit", who: "ada" }]],
  ["unsafe-position", "hardened", [{ at: 2, do: "teleport", who: "ada", position: [300, 0, -500] }]],
  ["unavailable", "hardened", [{ at: 2, do: "suspendVehicle", vehicle: "car" }]],
  ["unavailable", "hardened", [{ at: 2, do: "destroyPawn", who: "ada" }]],
  ["off-seat", "as-shipped", [{ at: 2, do: "teleport", who: "ada", position: [200, 0, 0] }]],
  ["incapacitated-occupant", "hardened", [{ at: 2, do: "setCondition", who: "ada", condition: "dead" }]],
  ["double-authority", { pawnTakesInputInSeat: true }, []],
])("a report that shows %s becomes steps that end with the same findings", (code, rules, steps) => {
  const original = scenarioOf([ADA_GETS_IN, ...steps], { rules });
  const { findings, notes } = reopened(reportOf(play(original).simulation));
  expect(findings).toContainEqual({ who: "ada", code });
  expect(findings).toEqual(runScenario(original).findings);
  expect(notes.join()).not.toContain("do not reproduce");
});

test("someone whose access has lapsed gets in with a grant that then ends", () => {
  const report = reportOf(play(scenarioOf([ADA_GETS_IN])).simulation);
  expect(reopened(report, "ada", [{ ...CAR, owner: "bo" }]).findings).toEqual([{ who: "ada", code: "access-lapsed" }]);
});

test("the notes say what a poor report could not tell, and what the sandbox cannot do", () => {
  const { scenario, notes } = reopened(
    {
      vehicles: [{ id: "van", position: [9000, 500, 2000], angles: [0, 30, 0], driver: "gone", passenger: null }],
      characters: [
        { id: "ada", connected: true, isInVehicle: true, pawn: { position: [9100, 700, 2000], parent: null } },
      ],
    },
    "gone",
    [],
  );
  expect(scenario).toMatchObject({
    rules: "as-shipped",
    vehicles: { van: { position: [0, 0, 0] } },
    characters: { ada: { position: [100, 200, 0] } },
  });
  expect(notes.slice(1)).toEqual([
    "The game server reports no states, so it is taken to run the game as shipped.",
    "An ordinary car stands in for the unknown shape, offsets, and grants of van.",
    "These steps do not reproduce “Wrong IsInVehicle flag” for ada.",
  ]);
});

test("every finding of a busy town is reproduced from its report", () => {
  const fleet = fleetOf(30);
  const town = new Town({ rules: "as-shipped", seed: 3, bots: 60, faultsPerHour: 20 }, fleet);
  town.advance(200);
  const report = town.report();
  const findings = findingsOf(town.simulation, report);
  expect(findings.length).toBeGreaterThan(10);
  for (const { who, code } of findings) {
    expect(vehiclesAround(report, who).length).toBeLessThanOrEqual(12);
    expect(reopened(report, who, fleet).findings).toContainEqual({ who, code });
  }
});
