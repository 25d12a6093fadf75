import type { Town } from "@/lib/sandbox/builders/town";

export const GIVES_UP_AFTER_SECONDS = 240;
/** Long enough for a call to lapse. */
export const AWAY_SECONDS = 15;

/** A bot whom nobody helps reconnects in the end, as a player would. Otherwise a town that nobody watches would fill up. */
export class Reconnects {
  private waitingSince = new Map<string, number>();
  private readonly backAt = new Map<string, number>();

  constructor(private readonly town: Town) {}

  update(waiting: string[]): void {
    const { town } = this;
    this.waitingSince = new Map(waiting.map((who) => [who, this.waitingSince.get(who) ?? town.time]));
    for (const [who, since] of this.waitingSince) {
      if (town.time - since < GIVES_UP_AFTER_SECONDS || this.backAt.has(who)) continue;
      town.apply({ do: "disconnect", who });
      this.backAt.set(who, town.time + AWAY_SECONDS);
    }
    for (const [who, at] of this.backAt) {
      if (town.time < at) continue;
      town.reconnect(who);
      this.backAt.delete(who);
      this.waitingSince.delete(who);
    }
  }
}
