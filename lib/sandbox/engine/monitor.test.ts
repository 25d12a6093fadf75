import { expect, test } from "vitest";
import { present } from "@/lib/possession/presentation";
import { play } from "../run/run";
import { ADA_GETS_IN, scenarioOf } from "../testing";
import type { Simulation } from "./simulation";

const adaOf = ({ world }: Simulation) => world.characters.get("ada")!;

// No switch does any of these things, so each is done here behind the coordinator's back.
test.each<[string, number, (simulation: Simulation) => void]>([
  ["stable-has-authority", 2, (simulation) => (adaOf(simulation).reachedVehicle = false)],
  [
    "presentation-follows-state",
    2,
    (simulation) => (adaOf(simulation).presentation = present("PlayerControlled", false)),
  ],
  ["handoff-ends", 0.5, ({ world }) => (world.tick += 50)],
  [
    "recovery-is-verified",
    2,
    (simulation) => {
      simulation.apply({ do: "suspendVehicle", vehicle: "car" });
      adaOf(simulation).possession.state = "VehicleControlled";
    },
  ],
  ["seat-matches-pawn", 2, ({ world }) => world.removeVehicle(world.vehicles.get("car")!)],
])("the monitor notices when %s breaks", (invariant, until, tamper) => {
  const { simulation } = play(scenarioOf([ADA_GETS_IN], { until }));
  expect(simulation.monitor.violations.size).toBe(0);
  tamper(simulation);
  simulation.monitor.checkTick();
  expect([...simulation.monitor.violations.keys()]).toEqual([invariant]);
});
