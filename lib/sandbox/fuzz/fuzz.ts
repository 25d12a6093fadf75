import type { Invariant } from "@/lib/possession/invariants";
import { nameOfRules, type Rules } from "@/lib/possession/switches";
import type { Violation } from "../engine/monitor";
import { Random } from "../engine/random";
import { play, runScenario } from "../run/run";
import type { Scenario } from "../scenario/schema";
import { secondsOf } from "../scenario/time";
import { randomScenario } from "./random-scenario";
import { shrink } from "./shrink";

export interface FuzzOptions {
  seed: number;
  runs: number;
  rules: Rules;
}

export interface Counterexample {
  /** With this seed, the first run fails in the same way. */
  seed: number;
  invariant: Invariant;
  scenario: Scenario;
}

export interface FuzzResult {
  runs: number;
  ticks: number;
  decisions: number;
  counterexample: Counterexample | null;
}

/** Plays random scenarios, each from the seed after the last, and stops at the first that breaks an invariant. */
export function fuzz({ seed, runs, rules }: FuzzOptions): FuzzResult {
  const result: FuzzResult = { runs: 0, ticks: 0, decisions: 0, counterexample: null };
  while (result.runs < runs && !result.counterexample) {
    const runSeed = seed + result.runs++;
    const scenario = randomScenario(Random.seeded(runSeed), rules);
    const { simulation, trace } = play(scenario);
    result.ticks += simulation.world.tick;
    result.decisions += trace.length;
    const [invariant] = simulation.monitor.violations.keys();
    if (invariant)
      result.counterexample = { seed: runSeed, invariant, scenario: smallest(scenario, invariant, runSeed) };
  }
  return result;
}

function smallest(scenario: Scenario, invariant: Invariant, seed: number): Scenario {
  const violationIn = (candidate: Scenario): Violation | undefined =>
    play(candidate).simulation.monitor.violations.get(invariant);
  const small = shrink(scenario, (candidate) => violationIn(candidate) !== undefined);
  const cut = { ...small, until: secondsOf(violationIn(small)!.tick) };
  return {
    ...cut,
    title: `${invariant} breaks, from seed ${seed}`,
    description: `Found by the fuzzer under these rules: ${nameOfRules(scenario.rules)}.`,
    expect: { violations: runScenario(cut).violations },
  };
}
