import { expect, test } from "vitest";
import { fleetScenario } from "../builders/from-fleet";
import { EXAMPLES } from "../examples";
import { runScenario } from "../run/run";
import { traceCsv } from "../run/trace-csv";
import { LIMITS } from "../scenario/limits";
import { checkScenario, readScenario } from "../scenario/read-scenario";
import { writeScenario } from "../scenario/write-scenario";
import { ADA_GETS_IN, scenarioOf } from "../testing";
import { Session } from "./session";

const reopened = ({ scenario }: Session) => readScenario(writeScenario(scenario)).scenario;

function comparisonOf(name: keyof typeof EXAMPLES) {
  const session = new Session(checkScenario(EXAMPLES[name]));
  session.setSideBySide(true);
  for (;;) {
    const comparison = session.compareFurther();
    if (comparison) return { session, ...comparison };
  }
}

test("a scenario opens at its start with its whole trace known, and no row is sent twice", () => {
  const scenario = checkScenario(EXAMPLES["exit-blocked"]);
  const session = new Session(scenario);
  expect(session.seek(0)).toMatchObject({ tick: 0, runs: [{ keptRows: 0, newRows: runScenario(scenario).trace }] });
  expect(session.seek(150)).toMatchObject({ tick: 150, info: undefined, runs: [{ keptRows: 3, newRows: [] }] });
});

test("a fall through a bottomless world is inferred wherever it is wound to, and ends with a rescue", () => {
  const steps = [
    ADA_GETS_IN,
    { at: 2, do: "placeVehicle", vehicle: "car", position: [0, 0, 36], angles: [0, 0, -90] },
    { at: 3, do: "exit", who: "ada" },
    { at: 12.2, do: "rescue", who: "ada" },
  ];
  const session = new Session(scenarioOf(steps, { rules: "as-shipped", settings: { bottomless: true } }));
  const fallingAt = (tick) => session.seek(tick).runs[0].frame.findings.filter(({ code }) => code === "falling");
  expect(fallingAt(600)).toMatchObject([{ who: "ada", vehicle: "car", cause: "overturned" }]);
  expect([610, 300, 501].map((tick) => fallingAt(tick).length)).toEqual([0, 0, 1]);
});

test("a handoff's progress runs from 0 to its commit", () => {
  const session = new Session(scenarioOf([ADA_GETS_IN]));
  const progress = [0, 25, 49, 50].map((tick) => session.seek(tick).runs[0].frame.characters[0].progress);
  expect(progress).toEqual([0, 0.5, 0.98, null]);
});

test("an edit at an earlier moment drops the later steps, and they can be had back", () => {
  const scenario = checkScenario(EXAMPLES["exit-blocked"]);
  const session = new Session(scenario);
  session.seek(60);
  expect(session.perform({ do: "exit", who: "ada" }).droppedSteps).toBe(2);
  session.run(50);
  expect(runScenario(reopened(session)).characters.ada).toMatchObject({ refused: [], inputOwner: "pawn" });
  expect(session.scenario.expect).toBeUndefined();
  session.restoreDropped();
  expect(session.scenario).toMatchObject(scenario);
});

test("dropped steps can be had back after a change of rules, which stays", () => {
  const scenario = checkScenario(EXAMPLES["exit-blocked"]);
  const session = new Session(scenario);
  session.seek(60);
  session.perform({ do: "exit", who: "ada" });
  session.revise({ rules: "as-shipped" });
  session.restoreDropped();
  expect(session.scenario).toMatchObject({ rules: "as-shipped", steps: scenario.steps });
});

test("carrying on from the middle of a drive lets go of the key", () => {
  const session = new Session(
    scenarioOf([
      ADA_GETS_IN,
      { at: 1.5, do: "move", who: "ada", input: [1, 0] },
      { at: 4, do: "move", who: "ada", input: [0, 0] },
    ]),
  );
  expect(session.seek(125).runs[0].frame.vehicles[0].speed).toBeGreaterThan(0);
  session.perform({ do: "addStranger", near: [0, 900, 0] });
  expect(session.run(100).runs[0].frame.vehicles[0].speed).toBe(0);
});

test("a key that is down now stays down through another edit", () => {
  const session = new Session(scenarioOf([ADA_GETS_IN]));
  session.seek(75);
  session.perform({ do: "move", who: "ada", input: [1, 0] });
  session.perform({ do: "addStranger", near: [0, 900, 0] });
  expect(session.run(100).runs[0].frame.vehicles[0].speed).toBeGreaterThan(0);
});

test("the whole trace can be had of a run too long to be played ahead, and the clock stays", () => {
  const bystanders = Array.from({ length: 200 }, (_, index) => [`c${index}`, { position: [index * 50, 900, 0] }]);
  const scenario = scenarioOf([ADA_GETS_IN, { at: 70, do: "exit", who: "ada" }], {
    characters: { ...scenarioOf([]).characters, ...Object.fromEntries(bystanders) },
  });
  const session = new Session(scenario);
  expect(session.seek(10).runs[0].newRows).toHaveLength(2);
  let trace = null;
  while (!trace) trace = session.traceFurther(0);
  expect(trace).toHaveLength(4);
  expect(trace).toEqual(runScenario(scenario).trace);
  expect(session.run(0).tick).toBe(10);
});

test.each([
  { do: "rescue", who: "ada" },
  { do: "freeSeat", vehicle: "car", seat: "Driver" },
] as const)("a ghost's seat that $do frees has a row in the trace", (edit) => {
  const session = new Session(checkScenario(EXAMPLES["as-shipped-ghost"]));
  session.seek(Infinity);
  expect(session.perform(edit).runs[0].newRows).toMatchObject([
    { who: "ada", event: "seat freed", explanation: "Staff free the driver seat of car, which ada was holding." },
  ]);
});

test.each([
  ["blockExit", "blocked"],
  ["flip", "no-ground"],
] as const)("%s becomes plain steps, after which an exit is refused as %s", (edit, reason) => {
  const { vehicles } = scenarioOf([]);
  const session = new Session(
    scenarioOf([ADA_GETS_IN], { vehicles: { car: { ...vehicles.car, exitOffset: [0, 0, 100] } } }),
  );
  session.seek(100);
  session.perform({ do: edit, vehicle: "car" });
  session.perform({ do: "exit", who: "ada" });
  expect(runScenario(reopened(session)).characters.ada.refused).toEqual([reason]);
});

test("an edit that would make the file unusable is refused, and loses nothing", () => {
  const session = new Session(checkScenario(EXAMPLES["exit-blocked"]));
  const before = writeScenario(session.scenario);
  expect(() => session.perform({ do: "teleport", who: "ada", position: [1e9, 0, 0] })).toThrow("position[0]");
  expect(writeScenario(session.scenario)).toBe(before);
});

test("play stops at the longest scenario that can be opened again", () => {
  const session = new Session(scenarioOf([], { until: LIMITS.seconds - 1 }));
  let update = session.run(1);
  while (!update.isFull) update = session.run(Infinity);
  expect(reopened(session).until).toBe(LIMITS.seconds);
  expect(() => session.perform({ do: "exit", who: "ada" })).toThrow("as long as one can be");
});

test("bots live the same lives from the same seed, and yield to whoever takes the controls", () => {
  function lives(seed: number) {
    const session = new Session(scenarioOf([], { until: 0 }));
    session.perform({ do: "addBots", crowd: { count: 5, seed, faultsPerHour: 0 } });
    session.run(2000);
    return session;
  }
  const session = lives(1);
  const { trace, characters } = runScenario(reopened(session));
  expect(Object.keys(characters)).toHaveLength(7);
  expect(trace.map(({ event }) => event)).toContain("exit commit");
  expect(runScenario(lives(1).scenario).trace).toEqual(trace);
  expect(runScenario(lives(2).scenario).trace).not.toEqual(trace);

  const { frame } = session.perform({ do: "move", who: "bot-1", input: [1, 0] }).runs[0];
  expect(frame.characters.filter(({ isBot }) => isBot)).toHaveLength(4);
});

test("those who come from the fleet later have the access that they have there", () => {
  const taxi = { id: "taxi", owner: "ada", grants: { bo: "Passenger", cy: "Drive" } } as const;
  const session = new Session(
    fleetScenario({ vehicles: [taxi], characters: [{ id: "bo", name: "Bo", access: { taxi: "Passenger" } }] }),
  );
  const party = {
    vehicles: [{ id: "van", owner: "bo", grants: {} }],
    characters: [
      { id: "cy", name: "Cy", access: { taxi: "Drive" } },
      { id: "ada", name: "Ada", access: { taxi: "owner" } },
    ],
  };
  const { frame } = session.perform({ do: "addFromFleet", party }).runs[0];
  expect(frame.vehicles).toMatchObject([{ owner: "ada", grants: taxi.grants }, { owner: "bo" }]);
  expect(frame.findings).toEqual([]);
});

test.each([
  ["as-shipped-ghost", "keepsSeatOnDisconnect"],
  ["as-shipped-exit-into-wall", "skipsExitCheck"],
  ["as-shipped-walk-away", "walksDuringEntry"],
  ["destroyed-while-occupied", "destroysOccupantsWithVehicle"],
  ["teleport-seated", "teleportsInSeat"],
] as const)("side by side, %s parts because of %s, and not a tick sooner", (name, cause) => {
  const { session, divergence, causes } = comparisonOf(name);
  const places = (tick: number) =>
    session
      .seek(tick)
      .runs.map(({ frame }) => [
        frame.report.vehicles,
        frame.characters.map(({ state, position }) => [state, position]),
      ]);
  expect(causes).toEqual([cause]);
  const [before, after] = [places(divergence!.tick - 1), places(divergence!.tick)];
  expect(before[0]).toEqual(before[1]);
  expect(after[0]).not.toEqual(after[1]);
});

test("steps that no switch touches never part", () => {
  expect(comparisonOf("no-grant")).toMatchObject({ divergence: null, causes: [] });
});

test("the trace's CSV names the failed condition, and a name stays text", () => {
  const scenario = scenarioOf([{ ...ADA_GETS_IN, who: "=1+1" }], {
    characters: { ...scenarioOf([]).characters, "=1+1": { position: [60, 80, 0] } },
  });
  expect(traceCsv(runScenario(scenario).trace).split("\r\n")[1]).toContain(
    "0,'=1+1,PlayerControlled,enter request,the vehicle exists and is not suspended,the character has access to the seat,",
  );
});
