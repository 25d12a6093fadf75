import { ORDINARY_CAR } from "../builders/placement";
import { unknownIds } from "../scenario/references";
import type { Scenario, Step } from "../scenario/schema";
import { secondsOf, ticksOf } from "../scenario/time";

/** Takes away whatever it can while the scenario still fails, until no one change makes it smaller. */
export function shrink(scenario: Scenario, fails: (candidate: Scenario) => boolean): Scenario {
  for (const candidate of simplerThan(scenario)) {
    if (unknownIds(candidate).length === 0 && fails(candidate)) return shrink(candidate, fails);
  }
  return scenario;
}

/** The boldest changes first. */
function* simplerThan(scenario: Scenario): Generator<Scenario> {
  const { steps, characters, vehicles } = scenario;
  for (let count = Math.ceil(steps.length / 2); count >= 1; count = Math.floor(count / 2)) {
    for (let start = 0; start < steps.length; start += count)
      yield { ...scenario, steps: steps.toSpliced(start, count) };
  }
  for (const id of Object.keys(characters)) yield { ...scenario, characters: without(characters, id) };
  for (const [id, plan] of Object.entries(vehicles)) {
    yield { ...scenario, vehicles: without(vehicles, id) };
    const plainer = [
      { ...plan, scale: undefined },
      { ...plan, owner: undefined },
      { ...plan, exitOffset: ORDINARY_CAR.exitOffset },
      ...Object.keys(plan.grants ?? {}).map((who) => ({ ...plan, grants: without(plan.grants!, who) })),
    ];
    for (const other of plainer) {
      if (JSON.stringify(other) !== JSON.stringify(plan)) yield { ...scenario, vehicles: { ...vehicles, [id]: other } };
    }
  }
  if (scenario.settings) yield { ...scenario, settings: undefined };
  for (const index of steps.keys()) yield* withShorterWait(scenario, index);
}

function* withShorterWait(scenario: Scenario, index: number): Generator<Scenario> {
  const { steps } = scenario;
  const wait = ticksOf(steps[index]!.at) - ticksOf(steps[index - 1]?.at ?? 0);
  for (const saved of new Set([wait, Math.floor(wait / 2)])) {
    const sooner = (step: Step): Step => ({ ...step, at: secondsOf(ticksOf(step.at) - saved) });
    if (saved > 0) yield { ...scenario, steps: [...steps.slice(0, index), ...steps.slice(index).map(sooner)] };
  }
}

function without<Value>(record: Record<string, Value>, id: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => key !== id));
}
