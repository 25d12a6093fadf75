// The coordinator against the same chart in XState.
import { figure, percentile } from "../support/targets";
import { coordinatorRounds, TRANSITIONS_PER_ROUND, xstateRounds, type Rounds } from "./charts";
import { cpuSeconds } from "./cpu-seconds";

function transitionsPerSecond(run: Rounds, rounds: number): number {
  const rates = Array.from({ length: 6 }, () => {
    let transitions = 0;
    const seconds = cpuSeconds(() => (transitions = run(rounds)));
    if (transitions !== rounds * TRANSITIONS_PER_ROUND) throw new Error("A chart did not take every arrow.");
    return transitions / seconds;
  });
  // The first is the compiler's.
  return percentile(rates.slice(1), 0.5);
}

const coordinator = transitionsPerSecond(coordinatorRounds, 200_000);
const xstate = transitionsPerSecond(xstateRounds, 5000);
figure("Coordinator", coordinator, "/s");
figure("The same chart in XState", xstate, "/s");
figure("Coordinator against XState", coordinator / xstate, "×", { atLeast: 10 });
