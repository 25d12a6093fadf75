// The whole simulation, with a crowd of bots.
import { fleetOf } from "@/lib/sandbox/testing";
import { Town } from "@/lib/sandbox/builders/town";
import { figure } from "../support/targets";
import { cpuSeconds } from "./cpu-seconds";

const MEGABYTE = 2 ** 20;

function townOf(bots: number): Town {
  return new Town({ rules: "hardened", seed: 1, bots, faultsPerHour: 2 }, fleetOf(bots / 2));
}

/** CPU seconds for each simulated one. The towns take turns, so that a slow spell of the machine falls on both. */
function costsOf(small: Town, large: Town): [small: number, large: number] {
  // Until the compiler is done, and the bots are about their business.
  small.advance(120);
  large.advance(30);
  let [ofSmall, ofLarge] = [0, 0];
  for (let turn = 0; turn < 30; turn++) {
    ofSmall += cpuSeconds(() => small.advance(20));
    ofLarge += cpuSeconds(() => large.advance(4));
  }
  return [ofSmall / 600, ofLarge / 120];
}

function heapInUse(): number {
  globalThis.gc!();
  return process.memoryUsage().heapUsed / MEGABYTE;
}

const town = townOf(1000);
let decisions = 0;
town.simulation.onDecision = () => decisions++;
const [small, large] = costsOf(townOf(100), town);
figure("100 bots and 50 vehicles, against real time", 1 / small, "×");
figure("1,000 bots and 500 vehicles, against real time", 1 / large, "×", { atLeast: 10 });
figure("Cost of ten times the population", large / small, "×");

const atStart = heapInUse();
const growth = Array.from({ length: 12 }, () => {
  town.advance(300);
  return heapInUse() - atStart;
});
figure("Most that the heap grew in a further hour of 1,000 bots", Math.max(...growth), "MB", { under: 16 });
figure("Decisions made by those bots", decisions, "");
figure("Invariants that they broke", town.simulation.monitor.violations.size, "", { atMost: 0 });
