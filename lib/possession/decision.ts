import type { Arrow } from "./arrows";
import { DESTINATION_IS_VALID, DURATION_HAS_PASSED, type Condition, type Reason } from "./conditions";
import type { Possessor, State } from "./states";

/** Everything that can be observed of the coordinator is one of these. */
export interface Decision<Character extends Possessor> {
  who: Character;
  arrow: Arrow;
  from: State;
  to: State;
  reason: Reason | null;
  /** The condition that failed. Null if none did, or if the request came in the wrong state. */
  failed: Condition | null;
}

export interface TestedCondition {
  name: string;
  held: boolean;
}

/** The conditions that a decision tested, in order. To be read as it is announced, while its exit order stands. */
export function testedConditions({ who, arrow, reason, failed }: Decision<Possessor>): TestedCondition[] {
  if (reason && !failed) return [{ name: `the state is ${arrow.from.join(" or ")}`, held: false }];

  const { order } = who.possession;
  const waived = (condition: Condition): boolean =>
    (condition === DURATION_HAS_PASSED && order !== null) ||
    (condition === DESTINATION_IS_VALID && order?.tests === "none");
  const tested = failed ? arrow.conditions.slice(0, arrow.conditions.indexOf(failed) + 1) : arrow.conditions;
  return tested
    .filter((condition) => !waived(condition))
    .map((condition) => ({ name: condition.name, held: condition !== failed }));
}
