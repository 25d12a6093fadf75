import { SEATS } from "@/lib/vehicle/seats";
import { switchesOn, type Rules, type Switch } from "@/lib/possession/switches";
import { distance, type Vec3 } from "@/lib/space/vector";
import { Simulation } from "../engine/simulation";
import type { World } from "../engine/world";
import { scheduleOf } from "../scenario/schedule";
import type { Scenario } from "../scenario/schema";
import { ticksOf } from "../scenario/time";

/** The first thing that differs from the hardened run, as a sentence about each side. */
export interface Divergence {
  tick: number;
  who: string | null;
  shipped: string;
  hardened: string;
}

export interface Comparison {
  divergence: Divergence | null;
  /** The switches that make the runs differ at that same tick when each is on alone. */
  causes: Switch[];
  /** For each switch of the game as shipped, where it alone would make them differ. */
  alone: { name: Switch; divergence: Divergence | null }[];
}

/** Less than this is rounding, in inches. */
const SAME_PLACE = 0.01;

/**
 * Plays the same steps as shipped, hardened, and with each switch alone, side by side, yielding after each tick.
 * Only what a player could see counts as a difference: input that goes astray while no key is held does not.
 */
export function* compare(scenario: Scenario): Generator<void, Comparison> {
  const start = (rules: Rules): { simulation: Simulation; divergence: Divergence | null } => ({
    simulation: Simulation.start({ ...scenario, rules }),
    divergence: null,
  });
  const hardened = start("hardened").simulation;
  const shipped = start("as-shipped");
  const alone = switchesOn("as-shipped").map((name) => ({ name, ...start({ [name]: true }) }));

  const schedule = scheduleOf(scenario.steps);
  const end = ticksOf(scenario.until);
  for (let tick = 0; tick <= end; tick++) {
    hardened.advance(schedule.get(tick));
    for (const run of [shipped, ...alone]) {
      if (run.divergence) continue;
      run.simulation.advance(schedule.get(tick));
      const difference = differenceBetween(run.simulation.world, hardened.world);
      run.divergence = difference && { tick, ...difference };
    }
    yield;
  }

  const { divergence } = shipped;
  return {
    divergence,
    causes: alone.filter((run) => divergence && run.divergence?.tick === divergence.tick).map(({ name }) => name),
    alone: alone.map(({ name, divergence }) => ({ name, divergence })),
  };
}

function differenceBetween(shipped: World, hardened: World): Omit<Divergence, "tick"> | null {
  const about = (who: string | null, describe: (world: World) => string): Omit<Divergence, "tick"> => ({
    who,
    shipped: describe(shipped),
    hardened: describe(hardened),
  });

  for (const [id, mine] of shipped.characters) {
    const theirs = hardened.characters.get(id)!;
    if (mine.possession.state !== theirs.possession.state) {
      return about(id, (world) => `${mine.name} is ${world.characters.get(id)!.possession.state}.`);
    }
  }
  for (const [id, mine] of shipped.vehicles) {
    const theirs = hardened.vehicles.get(id)!;
    const seat = SEATS.find((seat) => mine.seats[seat] !== theirs.seats[seat]);
    if (!seat) continue;
    return about(mine.seats[seat] ?? theirs.seats[seat], (world) => {
      const holder = world.vehicles.get(id)!.seats[seat];
      const status = holder === null ? "free" : `held by ${world.characters.get(holder)!.name}`;
      return `The ${seat.toLowerCase()} seat of ${mine.name} is ${status}.`;
    });
  }
  for (const [id, mine] of shipped.characters) {
    const placeIn = (world: World): Vec3 | null => world.positionOf(world.characters.get(id)!);
    if (isSamePlace(placeIn(shipped), placeIn(hardened))) continue;
    return about(id, (world) => {
      const place = placeIn(world)?.map((value) => Math.round(value * 100) / 100 + 0);
      return place ? `${mine.name} is at ${place.join(", ")}.` : `${mine.name} has no pawn.`;
    });
  }
  return null;
}

function isSamePlace(a: Vec3 | null, b: Vec3 | null): boolean {
  return a && b ? distance(a, b) < SAME_PLACE : a === b;
}
