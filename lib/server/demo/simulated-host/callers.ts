import { isWaiting, type CallAnswer, type ReportedCall } from "@/lib/protocol/calls";
import { REPORT_LIMITS } from "@/lib/protocol/limits";
import type { Report, ReportedCharacter } from "@/lib/protocol/report";
import type { TownOptions } from "@/lib/sandbox/builders/town";
import { Random } from "@/lib/sandbox/engine/random";

/** How long a bot tries by itself before it calls, in seconds. */
const PATIENCE = [20, 120] as const;
const SHARE_WHO_CALL = 0.25;
const FIRST_IDLE_CALL_SECONDS = 10;
const IDLE_CALL_EVERY_SECONDS = 300;

const IDLE_WORDS = ["my car won't start", "can you tp me to the garage?", "stuck!! the police are after me", ""];

/** What a player in this position might write, or nothing if they would notice no trouble. */
function complaintsOf({ connected, state, exitRefusal, footing }: ReportedCharacter): string[] | undefined {
  if (!connected) return undefined;
  if (state === "Unavailable") return ["none of my keys do anything", "frozen, can't move", ""];
  if (exitRefusal) return ["can't get out of my car", "the door is blocked", ""];
  if (footing === "below-ground") return ["I fell through the map", "under the road again"];
  return footing === "overlapping" ? ["I'm stuck inside something", "got out and now I can't walk"] : undefined;
}

/** Some bots call for help when they have been stuck for a while, and now and then one calls with nothing wrong. */
export class Callers {
  private readonly random: Random;
  private readonly open = new Map<string, ReportedCall>();
  /** When each bot in trouble calls. For most it is never, and for all once they have. */
  private callsAt = new Map<string, number>();
  private idleCallAt: number;
  private made = 0;

  constructor({ seed, faultsPerHour }: Pick<TownOptions, "seed" | "faultsPerHour">) {
    this.random = Random.seeded(seed);
    this.idleCallAt = faultsPerHour > 0 ? FIRST_IDLE_CALL_SECONDS : Infinity;
  }

  /** Those who are in trouble, or have a call open. */
  get waiting(): string[] {
    return [...this.callsAt.keys(), ...this.open.keys()];
  }

  /** The calls to send with a report. */
  update({ characters }: Report, time: number): ReportedCall[] {
    const { random } = this;
    const before = this.callsAt;
    this.callsAt = new Map();
    for (const character of characters) {
      const complaints = complaintsOf(character);
      if (!complaints) continue;
      const at =
        before.get(character.id) ?? (random.chance(SHARE_WHO_CALL) ? time + random.between(...PATIENCE) : Infinity);
      if (time >= at) this.call(character.id, complaints);
      this.callsAt.set(character.id, time >= at ? Infinity : at);
    }

    if (time >= this.idleCallAt) {
      const idle = characters.filter(({ id, connected }) => connected && !this.callsAt.has(id) && !this.open.has(id));
      if (idle.length > 0) this.call(random.pick(idle).id, IDLE_WORDS);
      this.idleCallAt = time + IDLE_CALL_EVERY_SECONDS;
    }
    return [...this.open.values()].slice(-REPORT_LIMITS.calls);
  }

  hear(answers: CallAnswer[]): void {
    for (const [who, { id }] of this.open)
      if (answers.some((answer) => answer.id === id && !isWaiting(answer.status))) this.open.delete(who);
  }

  private call(character: string, words: string[]): void {
    this.open.delete(character);
    this.open.set(character, { id: String(++this.made), character, text: this.random.pick(words) });
  }
}
