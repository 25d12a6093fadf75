import { ZERO } from "@/lib/space/vector";
import type { Action, BotPlan } from "@/lib/sandbox/scenario/schema";
import { ticksOf } from "@/lib/sandbox/scenario/time";
import type { Character } from "../entities";
import { Random } from "../random";
import type { World } from "../world";
import { think } from "./behaviour";
import type { Bot } from "./bot";
import { randomFault } from "./random-faults";

/** Characters that play by themselves. They take the same steps as a player, and each has its own seed. */
export class Bots {
  /** In the order in which they were started, which is the order in which they act. */
  private readonly bots = new Map<string, Bot>();

  constructor(private readonly world: World) {}

  get count(): number {
    return this.bots.size;
  }

  copyFor(world: World): Bots {
    const copy = new Bots(world);
    for (const [id, bot] of this.bots) {
      copy.bots.set(id, { ...bot, who: world.characters.get(id)!, random: bot.random.copy() });
    }
    return copy;
  }

  has(who: Character): boolean {
    return this.bots.has(who.id);
  }

  start(who: Character, { seed, faultsPerHour = 0 }: BotPlan): void {
    const random = Random.seeded(seed);
    const home = this.world.positionOf(who) ?? ZERO;
    const wakeAt = this.world.tick + ticksOf(random.between(0, 2));
    this.bots.set(who.id, { who, random, home, faultsPerHour, wakeAt, target: null, rideEnds: 0, repair: null });
  }

  /** Whether it was a bot. */
  stop(who: Character): boolean {
    return this.bots.delete(who.id);
  }

  act(apply: (action: Action) => void): void {
    const { world } = this;
    for (const bot of this.bots.values()) {
      if (bot.wakeAt !== world.tick) continue;
      const { actions, pause } = think(world, bot);
      actions.forEach(apply);
      const trouble = randomFault(world, bot, pause);
      if (trouble) apply(trouble);
      bot.wakeAt = world.tick + ticksOf(pause);
    }
  }
}
