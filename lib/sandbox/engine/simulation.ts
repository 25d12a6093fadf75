import { Coordinator } from "@/lib/possession/coordinator";
import type { Decision } from "@/lib/possession/decision";
import type { SeatClaim } from "@/lib/possession/states";
import { switchesOf, type Switches } from "@/lib/possession/switches";
import type { Action, Settings } from "../scenario/schema";
import { settingsOf } from "../scenario/settings";
import { ticksOf } from "../scenario/time";
import type { ActionContext, Setup } from "./action-context";
import { applyAction } from "./actions";
import { Bots } from "./bots/bots";
import { addCharacter } from "./character-actions";
import { newWall, type Character } from "./entities";
import { Monitor } from "./monitor";
import { moveEverything } from "./movement";
import { seatingIn } from "./seating";
import { addVehicle } from "./vehicle-actions";
import { World } from "./world";

/** A world with its coordinator, bots and invariants. It keeps no history, so it can run for ever. */
export class Simulation implements ActionContext {
  readonly world: World;
  readonly coordinator: Coordinator<Character>;
  readonly monitor: Monitor;
  readonly bots: Bots;
  /** Hears of each decision before it takes effect. */
  onDecision: ((decision: Decision<Character>) => void) | null = null;
  /** Hears of each seat that staff free without an exit. */
  onSeatFreed: ((who: Character, seat: SeatClaim) => void) | null = null;

  private constructor(
    readonly setup: Setup,
    readonly settings: Settings,
    readonly switches: Switches,
    original?: Simulation,
  ) {
    const durations = { enterTicks: ticksOf(settings.enterDuration), exitTicks: ticksOf(settings.exitDuration) };
    this.world = original?.world.copy() ?? new World(settings.range, settings.bottomless);
    this.monitor = original?.monitor.copyFor(this.world) ?? new Monitor(this.world, durations);
    this.bots = original?.bots.copyFor(this.world) ?? new Bots(this.world);
    this.coordinator = new Coordinator(
      this.world,
      seatingIn(this.world, switches, this.monitor),
      durations,
      (decision) => {
        this.monitor.observeDecision(decision);
        this.onDecision?.(decision);
      },
      original?.coordinator.handoffs.map(({ id }) => this.world.characters.get(id)!),
    );
  }

  static start(setup: Setup): Simulation {
    const simulation = new Simulation(setup, settingsOf(setup), switchesOf(setup.rules));
    for (const [id, obstacle] of Object.entries(setup.obstacles ?? {})) {
      simulation.world.addObstacle(newWall(id, obstacle));
    }
    for (const [id, plan] of Object.entries(setup.vehicles)) addVehicle(simulation, id, plan);
    for (const [id, plan] of Object.entries(setup.characters)) addCharacter(simulation, id, plan);
    return simulation;
  }

  /** An independent simulation at the same moment, which may go on under other switches. */
  fork(switches: Switches = this.switches): Simulation {
    return new Simulation(this.setup, this.settings, switches, this);
  }

  /** Takes effect now, as a step of the tick that runs next. */
  apply(action: Action): void {
    applyAction(this, action);
  }

  releaseSeat(who: Character, seat: SeatClaim): void {
    this.world.setHolder(seat, null);
    this.onSeatFreed?.(who, seat);
  }

  /** Runs one tick: its steps, those of the bots, handoffs, movement, invariants. */
  advance(steps: readonly Action[] = []): void {
    for (const step of steps) this.apply(step);
    this.bots.act((action) => this.apply(action));
    this.coordinator.advanceHandoffs();
    moveEverything(this.world, this.switches);
    this.monitor.checkTick();
    this.world.tick++;
  }
}
