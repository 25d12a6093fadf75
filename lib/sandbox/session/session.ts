import { NO_INPUT } from "../engine/entities";
import type { Violation } from "../engine/monitor";
import type { Simulation } from "../engine/simulation";
import { compare, type Comparison } from "../run/compare";
import { Playback } from "../run/playback";
import type { TraceRow } from "../run/trace";
import { LIMITS } from "../scenario/limits";
import { checkScenario } from "../scenario/read-scenario";
import { ScenarioError } from "../scenario/scenario-error";
import type { Action, Scenario } from "../scenario/schema";
import { secondsOf } from "../scenario/time";
import { actionsFor, type Edit } from "./edits";
import { frameOf, type Frame } from "./frame";
import { infoOf, type ScenarioInfo } from "./scenario-info";

/** One run of the steps, as far as it has changed since the last update. */
export interface RunUpdate {
  frame: Frame;
  /** The trace is its first `keptRows` rows as they were, then `newRows`. */
  keptRows: number;
  newRows: TraceRow[];
  violations: Violation[];
  /** The last tick that the trace covers. */
  furthest: number;
}

export interface Update {
  tick: number;
  end: number;
  isFull: boolean;
  /** The scenario under its own rules or, side by side, as shipped and hardened. */
  runs: RunUpdate[];
  /** Only when it has changed. */
  info?: ScenarioInfo;
  /** How many later steps a recording has just replaced. */
  droppedSteps: number;
}

/** Characters and vehicles, times ticks, that one call may simulate. It keeps each call short in a crowded world. */
const SLICE = 40_000;
/** A scenario is played ahead for this many slices as it opens, so that its timeline shows what is to come. */
const LOOKAHEAD_SLICES = 15;

/** A scenario being watched and added to. It has no clock: each call does a bounded piece of work and says what changed. */
export class Session {
  private playback!: Playback;
  private sides: Playback[] | null = null;
  private comparing: Generator<void, Comparison> | null = null;
  private tracing: Generator<void, TraceRow[]> | null = null;
  private beforeDrop: Scenario | null = null;
  private infoIsStale = true;
  private readonly sentRows = new WeakMap<TraceRow[], number>();

  constructor(scenario: Scenario) {
    this.load(scenario);
  }

  /** All that has been played. */
  get scenario(): Scenario {
    return this.playback.scenario;
  }

  /** It may stop short of the tick, and is then to be called again. */
  seek(tick: number): Update {
    for (const run of this.runs) runAtMost(run.seek(tick), SLICE / run.population);
    return this.update();
  }

  /** Plays on, by at most this many ticks. At the end of the scenario that makes it longer, except side by side. */
  run(ticks: number): Update {
    const { playback, sides } = this;
    if (sides) return this.seek(sides[0]!.tick + ticks);
    for (let left = Math.min(ticks, SLICE / playback.population); left > 0 && !playback.isFull; left--) {
      playback.advance();
    }
    return this.update();
  }

  /** Records an edit in the next tick, in place of whatever came later. One that would pass a limit is refused whole. */
  perform(edit: Edit): Update {
    const { playback } = this;
    const { scenario, simulation } = playback;
    const kept = playback.stepsSoFar();
    const droppedSteps = scenario.steps.length - kept.length;
    if (playback.isFull || kept.length >= LIMITS.steps) {
      throw new ScenarioError(["This scenario is as long as one can be. Go back to an earlier moment to carry on."]);
    }
    const releases = playback.tick < playback.end ? keyReleases(simulation, edit) : [];
    const actions = [...releases, ...actionsFor(edit, simulation, scenario)];
    if (droppedSteps > 0 || actions.some((action) => action.do !== "move")) {
      const at = secondsOf(playback.tick + 1);
      const steps = [...kept, ...actions.map((action) => ({ at, ...action }))];
      checkScenario({ ...scenario, steps, until: at, expect: undefined });
      this.infoIsStale = true;
    }
    if (droppedSteps > 0) this.beforeDrop = { ...scenario };
    playback.record(actions);
    return { ...this.update(), droppedSteps };
  }

  /** Returns to the scenario as it was before later steps were last dropped. */
  restoreDropped(): Update {
    this.load(this.beforeDrop ?? this.scenario);
    return this.update();
  }

  /** The same steps from the start, under other rules or settings. */
  revise(changes: Pick<Scenario, "rules" | "settings">): Update {
    const { beforeDrop } = this;
    this.load(checkScenario({ ...this.scenario, ...changes, expect: undefined }));
    this.beforeDrop = beforeDrop && { ...beforeDrop, ...changes, expect: undefined };
    return this.update();
  }

  setSideBySide(isOn: boolean): Update {
    const scenario = { ...this.scenario };
    this.sides = isOn
      ? (["as-shipped", "hardened"] as const).map((rules) => playedAhead({ ...scenario, rules }))
      : null;
    this.comparing = isOn ? compare(scenario) : null;
    this.sentRows.delete(this.playback.trace);
    return this.update();
  }

  /** Where the two sides first differ. Null until enough calls have found out. */
  compareFurther(): Comparison | null {
    return this.comparing && runAtMost(this.comparing, SLICE / this.playback.population / 8);
  }

  /** One side's trace to the end, as the scenario was at the first call. Null until enough calls have played it. */
  traceFurther(side: number): TraceRow[] | null {
    this.tracing ??= this.runs[side]!.wholeTrace();
    const trace = runAtMost(this.tracing, SLICE / this.playback.population);
    if (trace) this.tracing = null;
    return trace;
  }

  private get runs(): Playback[] {
    return this.sides ?? [this.playback];
  }

  private load(scenario: Scenario): void {
    this.playback = playedAhead(scenario);
    this.sides = this.comparing = this.beforeDrop = null;
    this.infoIsStale = true;
  }

  private update(): Update {
    const { tick, end, isFull } = this.runs[0]!;
    const info = this.infoIsStale ? infoOf(this.scenario) : undefined;
    this.infoIsStale = false;
    const runs = this.runs.map((run) => {
      const { trace, violations, furthest } = run;
      const keptRows = this.sentRows.get(trace) ?? 0;
      this.sentRows.set(trace, trace.length);
      return { frame: frameOf(run), keptRows, newRows: trace.slice(keptRows), violations, furthest };
    });
    return { tick, end, isFull, runs, info, droppedSteps: 0 };
  }
}

/** The keys that are down at an earlier moment were let go in the steps that recording there replaces. */
function keyReleases({ world, bots }: Simulation, edit: Edit): Action[] {
  return [...world.characters.values()]
    .filter((who) => who.input.some((axis) => axis !== 0) && !bots.has(who))
    .filter((who) => edit.do !== "move" || edit.who !== who.id)
    .map((who) => ({ do: "move", who: who.id, input: NO_INPUT }));
}

function playedAhead(scenario: Scenario): Playback {
  const playback = new Playback(scenario);
  runAtMost(playback.seek(playback.end), (LOOKAHEAD_SLICES * SLICE) / playback.population);
  runAtMost(playback.seek(0), Infinity);
  return playback;
}

/** The work's result, if it ends within so many ticks. */
function runAtMost<Result>(work: Generator<void, Result>, ticks: number): Result | null {
  for (let left = ticks; left > 0; left--) {
    const { done, value } = work.next();
    if (done) return value;
  }
  return null;
}
