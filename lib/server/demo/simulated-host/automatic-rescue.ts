import { findingsOf } from "@/lib/sandbox/engine/report";
import type { Town } from "@/lib/sandbox/builders/town";

export const RESCUE_AFTER_SECONDS = 240;

/** Bots wait for support, and a town that nobody watches would fill with them. After a while they free themselves. */
export class AutomaticRescue {
  private waitingSince = new Map<string, number>();

  constructor(private readonly town: Town) {}

  update(): void {
    const { town } = this;
    const stuck = findingsOf(town.simulation, town.report()).filter(
      ({ code }) => code === "unsafe-position" || code === "ghost-occupant",
    );
    this.waitingSince = new Map(stuck.map(({ who }) => [who, this.waitingSince.get(who) ?? town.time]));
    for (const [who, since] of this.waitingSince)
      if (town.time - since > RESCUE_AFTER_SECONDS) town.apply({ do: "rescue", who });
  }
}
