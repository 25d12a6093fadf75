import { SEATS } from "@/lib/access/levels";
import { switchesOn, type Rules, type Switch } from "@/lib/possession/switches";
import { distance, type Vec3 } from "@/lib/space/vector";
import type { Scenario } from "@/lib/sandbox/scenario/schema";
import { scheduleOf } from "@/lib/sandbox/scenario/schedule";
import { Simulation } from "@/lib/sandbox/engine/simulation";
import { ticksOf } from "@/lib/sandbox/scenario/time";
import type { World } from "@/lib/sandbox/engine/world";

/** The first thing that differs from the hardened run, as a sentence about each side. */
export interface Parting {
  tick: number;
  who: string | null;
  shipped: string;
  hardened: string;
}

export interface Comparison {
  parting: Parting | null;
  /** The switches that part the runs at that same tick when each is on alone. */
  causes: Switch[];
  /** For each switch of the game as shipped, where it alone would part them. */
  alone: { name: Switch; parting: Parting | null }[];
}

/** Less than this is rounding, in inches. */
const SAME_PLACE = 0.01;

/**
 * Plays the same steps as shipped, hardened, and with each switch alone, in step, yielding after each tick.
 * Only what a player could see counts as parting: input that goes astray while no key is held does not.
 */
export function* compare(scenario: Scenario): Generator<void, Comparison> {
  const start = (rules: Rules): { simulation: Simulation; parting: Parting | null } => ({
    simulation: Simulation.start({ ...scenario, rules }),
    parting: null,
  });
  const hardened = start("hardened").simulation;
  const shipped = start("as-shipped");
  const alone = switchesOn("as-shipped").map((name) => ({ name, ...start({ [name]: true }) }));

  const schedule = scheduleOf(scenario.steps);
  const end = ticksOf(scenario.until);
  for (let tick = 0; tick <= end; tick++) {
    hardened.advance(schedule.get(tick));
    for (const run of [shipped, ...alone]) {
      if (run.parting) continue;
      run.simulation.advance(schedule.get(tick));
      const difference = differenceBetween(run.simulation.world, hardened.world);
      run.parting = difference && { tick, ...difference };
    }
    yield;
  }

  const { parting } = shipped;
  return {
    parting,
    causes: alone.filter((run) => parting && run.parting?.tick === parting.tick).map(({ name }) => name),
    alone: alone.map(({ name, parting }) => ({ name, parting })),
  };
}

function differenceBetween(shipped: World, hardened: World): Omit<Parting, "tick"> | null {
  const about = (who: string | null, describe: (world: World) => string): Omit<Parting, "tick"> => ({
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
