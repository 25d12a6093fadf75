import fc from "fast-check";
import { expect, test } from "vitest";
import { RULE_SETS } from "@/lib/possession/switches";
import { Random } from "../engine/random";
import { randomScenario } from "../fuzz/random-scenario";
import { secondsOf, ticksOf } from "../scenario/time";
import { frameOf } from "../session/frame";
import { Playback } from "./playback";
import { resultOf, runScenario } from "./run";

/** Random steps and two bots, for long enough to pass several checkpoints. */
const scenarios = fc.tuple(fc.nat(), fc.constantFrom(...RULE_SETS)).map(([seed, rules]) => {
  const scenario = randomScenario(Random.seeded(seed), rules);
  const bots = Object.keys(scenario.characters)
    .slice(0, 2)
    .map((who, index) => ({ at: 3, do: "startBot", who, seed: seed + index, faultsPerHour: 600 }) as const);
  return { ...scenario, steps: [...scenario.steps, ...bots], until: 30 };
});
const ticks = fc.integer({ min: 0, max: ticksOf(30) });
const wind = (playback: Playback, tick: number) => [...playback.seek(tick)];

test("wherever it is wound from, a moment is the same as when played straight through", () => {
  fc.assert(
    fc.property(scenarios, fc.array(ticks, { minLength: 2, maxLength: 5 }), (scenario, stops) => {
      const playback = new Playback(scenario);
      for (const tick of stops) {
        wind(playback, tick);
        const straight = new Playback(scenario);
        while (straight.tick < tick) straight.advance();
        expect(frameOf(playback)).toEqual(frameOf(straight));
      }
      wind(playback, playback.end);
      expect(resultOf(playback)).toEqual(runScenario(scenario));
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("carrying on from an earlier moment records a scenario that plays as it was seen", () => {
  fc.assert(
    fc.property(scenarios, ticks, fc.constantFrom("exit", "disconnect", "rescue"), (scenario, tick, name) => {
      const playback = new Playback(scenario);
      wind(playback, playback.end);
      wind(playback, tick);
      const step = { do: name, who: Object.keys(scenario.characters)[0] };
      playback.record([step]);
      for (let more = 0; more < 300; more++) playback.advance();
      wind(playback, 0);
      wind(playback, playback.end);

      expect(playback.scenario.steps.at(-1)).toEqual({ at: secondsOf(tick + 1), ...step });
      expect(playback.scenario.until).toBe(secondsOf(tick + 301));
      expect(resultOf(playback)).toEqual(runScenario(playback.scenario));
    }),
    { seed: 1, numRuns: 12 },
  );
});
