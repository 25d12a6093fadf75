import { expect, test } from "vitest";
import { arrivalOf, fleetScenario } from "../builders/from-fleet";
import { scenarioFromReport } from "../builders/from-report";
import { ORDINARY_CAR } from "../builders/placement";
import { Town } from "../builders/town";
import { play, runScenario } from "../run/run";
import { checkScenario } from "../scenario/read-scenario";
import type { AccessPlan, Step } from "../scenario/schema";
import { ADA_GETS_IN, scenarioOf } from "../testing";
import { reportOf } from "./report";

const POLICE = { name: "Police", members: ["ada"] };
const IMPOUND = { reason: "Unpaid fines" };
const boGetsIn = (at: number): Step => ({ at, do: "enter", who: "bo", vehicle: "car", seat: "Passenger" });
const withCar = (access: AccessPlan, steps: Step[]) =>
  scenarioOf(steps, { vehicles: { car: { position: [0, 0, 0], ...ORDINARY_CAR, ...access } } });
const carAfter = (access: AccessPlan, steps: Step[]) =>
  play(withCar(access, steps)).simulation.world.vehicles.get("car")!;
const traceOf = (access: AccessPlan, steps: Step[]) => JSON.stringify(runScenario(withCar(access, steps)).trace);

test("a member of the owning group drives, and an outsider is told why not", () => {
  const steps = [ADA_GETS_IN, boGetsIn(0)];
  expect(carAfter({ ownerGroup: POLICE }, steps).seats).toEqual({ Driver: "ada", Passenger: null });
  expect(traceOf({ ownerGroup: POLICE }, steps)).toContain("bo is not in Police, which owns it, and has no grant");
});

test("a sale takes a vehicle from its group", () => {
  const sold = carAfter({ ownerGroup: POLICE }, [{ at: 0, do: "transfer", vehicle: "car", who: null }, ADA_GETS_IN]);
  expect(sold).toMatchObject({ ownerGroup: null, seats: { Driver: null } });
});

test("a vehicle cannot have two owners, or a member who is not declared", () => {
  expect(() => withCar({ owner: "bo", ownerGroup: POLICE }, [])).toThrow(/one or the other/);
  expect(() => withCar({ ownerGroup: { name: "Police", members: ["cy"] } }, [])).toThrow(/never declares/);
});

test("an impounded vehicle admits nobody, cannot be sold or lent, and is as it was on release", () => {
  const access: AccessPlan = { owner: "ada", grants: { bo: "Passenger" }, impound: IMPOUND };
  const tries = [ADA_GETS_IN, boGetsIn(0)];
  expect(carAfter(access, tries).seats).toEqual({ Driver: null, Passenger: null });
  expect(traceOf(access, tries)).toContain("the vehicle is impounded (Unpaid fines)");
  expect(
    carAfter(access, [
      { at: 0, do: "transfer", vehicle: "car", who: "bo" },
      { at: 0, do: "grant", vehicle: "car", who: "bo", level: "Drive" },
      { at: 0, do: "release", vehicle: "car" },
      ...tries,
    ]),
  ).toMatchObject({ owner: "ada", grants: new Map([["bo", "Passenger"]]), seats: { Driver: "ada", Passenger: "bo" } });
});

test("whoever sits in a vehicle that is impounded is flagged, also when that is opened from a report", () => {
  const scenario = scenarioOf([ADA_GETS_IN, { at: 2, do: "impound", vehicle: "car" }]);
  const lapsed = [{ who: "ada", code: "access-lapsed" }];
  expect(runScenario(scenario).findings).toEqual(lapsed);
  const report = reportOf(play(scenario).simulation);
  for (const owner of ["ada", null]) {
    const vehicles = [{ id: "car", owner, grants: {}, impound: IMPOUND }];
    const reopened = checkScenario(scenarioFromReport({ report, who: "ada", title: "Towed", vehicles }).scenario);
    expect(runScenario(reopened).findings).toEqual(lapsed);
    expect(play(reopened).simulation.world.vehicles.get("car")).toMatchObject({ impound: IMPOUND, grants: new Map() });
  }
});

test("characters who are brought in later keep their standing on an impounded vehicle of a group", () => {
  const vehicles = [{ id: "car", owner: null, ownerGroup: POLICE, grants: {}, impound: IMPOUND }];
  const { simulation } = play(checkScenario(fleetScenario({ vehicles, characters: [] })));
  const characters = [
    { id: "ada", name: "Ada", access: { car: "owner" } },
    { id: "bo", name: "Bo", access: { car: "Use" } },
  ] as const;
  arrivalOf({ vehicles: [], characters: [...characters] }, simulation, { shapes: {}, appearances: {} });
  expect(simulation.world.vehicles.get("car")).toMatchObject({
    owner: null,
    ownerGroup: POLICE,
    grants: new Map([["bo", "Use"]]),
    impound: IMPOUND,
  });
});

test("a town is peopled by a group's members, and follows an impound", () => {
  const car = { id: "car", owner: null, ownerGroup: POLICE, grants: {} };
  const town = new Town({ rules: "hardened", seed: 1, bots: 1, faultsPerHour: 0 }, [car]);
  const { world } = town.simulation;
  const mayDrive = () => world.hasAccess(world.characters.get("ada")!, { vehicle: "car", seat: "Driver" });
  expect(mayDrive()).toBe(true);
  town.setVehicle({ ...car, impound: IMPOUND });
  expect(mayDrive()).toBe(false);
});
