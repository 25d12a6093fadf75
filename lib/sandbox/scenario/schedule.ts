import type { Step } from "./schema";
import { ticksOf } from "./time";

/** The steps that are due at each tick, in file order. */
export type Schedule = Map<number, Step[]>;

export function scheduleOf(steps: readonly Step[]): Schedule {
  const schedule: Schedule = new Map();
  for (const step of steps) {
    const due = schedule.get(ticksOf(step.at));
    if (due) due.push(step);
    else schedule.set(ticksOf(step.at), [step]);
  }
  return schedule;
}
