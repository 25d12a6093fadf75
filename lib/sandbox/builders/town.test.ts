import { expect, test } from "vitest";
import { findingsOf } from "../engine/report";
import { fleetOf } from "../testing";
import { Town } from "./town";

const CALM = { rules: "hardened", seed: 1, bots: 12, faultsPerHour: 0 } as const;
const codesOf = (town: Town) => findingsOf(town.simulation, town.report()).map(({ who, code }) => `${who} ${code}`);

test("bots get in, drive and get out by themselves, and break no invariant through any fault", () => {
  const town = new Town({ ...CALM, faultsPerHour: 30 }, fleetOf(6));
  const arrows = new Set();
  town.simulation.onDecision = ({ arrow, reason }) => reason ?? arrows.add(arrow.name);
  const before = town.report();
  town.advance(900);
  expect(arrows.size).toBe(7);
  expect(
    town.report().vehicles.filter(({ position }, index) => position[0] !== before.vehicles[index]!.position[0]).length,
  ).toBeGreaterThan(3);
  expect([...town.simulation.monitor.violations.keys()]).toEqual([]);
});

test("the same seed gives the same town, and another gives another", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const town = new Town({ ...CALM, seed }, fleetOf(6));
    town.advance(30);
    return town.report();
  });
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test("a town with faults opens with people in trouble, who stay so until they are rescued", () => {
  const town = new Town({ ...CALM, rules: "as-shipped", faultsPerHour: 0.01 }, fleetOf(6));
  town.advance(120);
  const troubles = [
    "owner-0 ghost-occupant",
    "owner-1 unsafe-position",
    "owner-2 unavailable",
    "owner-3 unsafe-position",
  ];
  expect(codesOf(town)).toEqual(expect.arrayContaining(troubles));
  town.apply({ do: "freeSeat", vehicle: "car-0", seat: "Driver" });
  town.apply({ do: "rescue", who: "owner-1" });
  town.apply({ do: "rescue", who: "owner-2" });
  expect(town.report().characters.find(({ id }) => id === "owner-3")!.pawn!.position[2]).toBeLessThan(-100_000);
  town.apply({ do: "rescue", who: "owner-3" });
  town.advance(0.1);
  expect(codesOf(town).filter((code) => troubles.includes(code))).toEqual([]);
});

test("it takes as much of a large fleet as it has bots, and fills an empty one with visitors", () => {
  const { characters, vehicles } = new Town(CALM, fleetOf(5000)).report();
  expect([characters.length, vehicles.length]).toEqual([12, 12]);
  expect(new Town({ ...CALM, bots: 2 }, []).report().characters.map(({ name }) => name)).toEqual([
    "Visitor 1",
    "Visitor 2",
  ]);
});

test("a sale in the fleet reaches a vehicle that is being driven", () => {
  const town = new Town(CALM, fleetOf(6));
  town.apply({ do: "stopBot", who: "owner-0" });
  town.apply({ do: "enter", who: "owner-0", vehicle: "car-0", seat: "Driver" });
  town.advance(2);
  town.setVehicle({ id: "car-0", owner: "someone", grants: {} });
  expect(codesOf(town)).toContain("owner-0 access-lapsed");
});
