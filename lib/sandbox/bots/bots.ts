import { ZERO } from "@/lib/space/vector";
import type { Character } from "../entities";
import { Random } from "../random";
import type { Action, BotPlan } from "../scenario";
import { ticksOf } from "../time";
import type { World } from "../world";
import type { Bot } from "./bot";
import { think } from "./habits";
import { mishap } from "./mishaps";

/** Characters that play by themselves. They take the same steps as a player, and each has its own seed. */
export class Bots {
  private readonly bots = new Map<string, Bot>();
  /** Who wakes at each tick, so that a tick looks at nobody else. */
  private readonly agenda = new Map<number, Bot[]>();
  private started = 0;

  constructor(private readonly world: World) {}

  get count(): number {
    return this.bots.size;
  }

  copyFor(world: World): Bots {
    const copy = new Bots(world);
    copy.started = this.started;
    for (const [id, bot] of this.bots) {
      copy.enrol({ ...bot, who: world.characters.get(id)!, random: bot.random.copy() });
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
    const rank = this.bots.get(who.id)?.rank ?? this.started++;
    this.unbook(who);
    this.enrol({ who, rank, random, home, faultsPerHour, wakeAt, errand: null, rideEnds: 0, remedy: null });
  }

  /** Whether it was a bot. */
  stop(who: Character): boolean {
    this.unbook(who);
    return this.bots.delete(who.id);
  }

  act(apply: (action: Action) => void): void {
    const { world } = this;
    const due = this.agenda.get(world.tick);
    if (!due) return;
    this.agenda.delete(world.tick);
    for (const bot of due) {
      const { actions, pause } = think(world, bot);
      actions.forEach(apply);
      const trouble = mishap(world, bot, pause);
      if (trouble) apply(trouble);
      bot.wakeAt = world.tick + ticksOf(pause);
      this.book(bot);
    }
  }

  private enrol(bot: Bot): void {
    this.bots.set(bot.who.id, bot);
    this.book(bot);
  }

  private book(bot: Bot): void {
    const due = this.agenda.get(bot.wakeAt);
    if (due) due.splice(due.findLastIndex(({ rank }) => rank < bot.rank) + 1, 0, bot);
    else this.agenda.set(bot.wakeAt, [bot]);
  }

  private unbook({ id }: Character): void {
    const bot = this.bots.get(id);
    if (!bot) return;
    const due = this.agenda.get(bot.wakeAt)!;
    due.splice(due.indexOf(bot), 1);
  }
}
