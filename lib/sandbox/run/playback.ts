import { NO_PAST, type Past } from "@/lib/diagnosis/memory/memory";
import type { Shapes } from "../scenario/schema";
import type { Violation } from "../engine/monitor";
import { presentOf } from "../engine/report";
import { Simulation } from "../engine/simulation";
import { LIMITS } from "../scenario/limits";
import { scheduleOf, type Schedule } from "../scenario/schedule";
import type { Action, Scenario, Step } from "../scenario/schema";
import { secondsOf, ticksOf } from "../scenario/time";
import { followTrace, type TraceRow } from "./trace";

const FIRST_SPACING = 250;
/** Characters and vehicles, over all checkpoints. Past it, every other checkpoint goes. */
const CHECKPOINT_BUDGET = 100_000;

/** As often as a game server reports. */
const REPORT_EVERY = ticksOf(0.5);

/** A simulation, and what the diagnosis remembers of it as of its last report. */
export interface Moment {
  simulation: Simulation;
  past: Past;
}

/** A scenario as a tape: it can be played, wound to any tick, and recorded over from there. */
export class Playback implements Moment {
  /** What has been recorded. Played from the start, it gives exactly what was seen. */
  readonly scenario: Scenario & Shapes;
  /** Every decision up to the furthest tick reached, which may be later than the present one. */
  trace: TraceRow[] = [];
  /** Likewise. */
  violations: Violation[] = [];
  simulation!: Simulation;
  past!: Past;
  furthest = -1;
  private schedule: Schedule;
  /** Oldest first. The first is from before tick 0. */
  private checkpoints: Moment[];
  private spacing = FIRST_SPACING;

  constructor(scenario: Scenario) {
    const { shapes, appearances, steps } = scenario;
    this.scenario = { ...scenario, shapes: { ...shapes }, appearances: { ...appearances }, steps: [...steps] };
    this.schedule = scheduleOf(steps);
    this.checkpoints = [{ simulation: Simulation.start(this.scenario), past: NO_PAST }];
    this.restore(this.checkpoints[0]!);
    this.advance();
  }

  /** The latest tick that has run. */
  get tick(): number {
    return this.simulation.world.tick - 1;
  }

  get end(): number {
    return ticksOf(this.scenario.until);
  }

  /** Whether one more tick would make a scenario too long to open again. */
  get isFull(): boolean {
    const longest = Math.min(LIMITS.seconds, Math.floor(LIMITS.populationSeconds / this.population));
    return this.tick >= Math.max(this.end, ticksOf(longest));
  }

  /** Runs one tick. Past its end, the scenario grows. */
  advance(): void {
    const { simulation } = this;
    simulation.advance(this.schedule.get(simulation.world.tick));
    if (this.tick % REPORT_EVERY === 0) this.past = presentOf(simulation, this.past);
    if (this.tick <= this.furthest) return;
    this.furthest = this.tick;
    if (this.violations.length !== simulation.monitor.violations.size) {
      this.violations = [...simulation.monitor.violations.values()];
    }
    if (this.tick > this.end) {
      this.scenario.until = secondsOf(this.tick);
      delete this.scenario.expect;
    }
    if (simulation.world.tick % this.spacing === 0) this.keepCheckpoint();
  }

  /** Winds to a tick. It yields after each tick that it runs, so that its caller can stay responsive. */
  *seek(tick: number): Generator<void> {
    const target = Math.max(0, Math.min(tick, this.end));
    const checkpoint = this.checkpoints.findLast(({ simulation: { world } }) => world.tick - 1 <= target)!;
    if (target < this.tick || checkpoint.simulation.world.tick - 1 > this.tick) this.restore(checkpoint);
    while (this.tick < target) {
      this.advance();
      yield;
    }
  }

  /** The trace to the scenario's end. It plays what has not been reached on a copy, yielding after each tick. */
  *wholeTrace(): Generator<void, TraceRow[]> {
    const { end, furthest } = this;
    const trace = [...this.trace];
    const schedule = scheduleOf(this.scenario.steps);
    const simulation = this.checkpoints.at(-1)!.simulation.fork();
    followTrace(simulation, (row) => {
      if (simulation.world.tick > furthest) trace.push(row);
    });
    while (furthest < end && simulation.world.tick <= end) {
      simulation.advance(schedule.get(simulation.world.tick));
      yield;
    }
    return trace;
  }

  /** The steps that recording now would keep. */
  stepsSoFar(): Step[] {
    return this.scenario.steps.filter(({ at }) => ticksOf(at) <= this.tick);
  }

  /** Makes these the steps of the next tick, in place of all that came after the present one, and runs it. */
  record(actions: readonly Action[]): void {
    this.dropFuture();
    const tick = this.tick + 1;
    const steps = actions.map((action) => ({ at: secondsOf(tick), ...action }));
    this.scenario.steps.push(...steps);
    this.schedule.set(tick, steps);
    this.advance();
  }

  private dropFuture(): void {
    const { tick, scenario } = this;
    const kept = this.stepsSoFar();
    if (tick === this.end && kept.length === scenario.steps.length) return;
    scenario.steps = kept;
    scenario.until = secondsOf(tick);
    this.schedule = scheduleOf(scenario.steps);
    this.trace = this.trace.filter(({ at }) => ticksOf(at) <= tick);
    this.violations = [...this.simulation.monitor.violations.values()];
    this.checkpoints = this.checkpoints.filter(({ simulation }) => simulation.world.tick - 1 <= tick);
    this.furthest = tick;
  }

  private restore(checkpoint: Moment): void {
    const simulation = checkpoint.simulation.fork();
    followTrace(simulation, (row) => {
      if (simulation.world.tick > this.furthest) this.trace.push(row);
    });
    this.simulation = simulation;
    this.past = checkpoint.past;
  }

  private keepCheckpoint(): void {
    this.checkpoints.push({ simulation: this.simulation.fork(), past: this.past });
    if (this.checkpoints.length * this.population <= CHECKPOINT_BUDGET) return;
    this.spacing *= 2;
    this.checkpoints = this.checkpoints.filter(({ simulation }) => simulation.world.tick % this.spacing === 0);
  }

  get population(): number {
    const { characters, vehicles, wrecks } = this.simulation.world;
    return characters.size + vehicles.size + wrecks.size;
  }
}
