import type { SeatClaim } from "@/lib/possession/states";
import type { Vec3 } from "@/lib/space/vector";
import type { Action } from "@/lib/sandbox/scenario/schema";
import type { Character } from "../entities";
import type { Random } from "../random";

export interface Bot {
  readonly who: Character;
  readonly random: Random;
  readonly home: Vec3;
  readonly faultsPerHour: number;
  /** The tick at which it next thinks. */
  wakeAt: number;
  /** The seat it is walking to, and the tick at which it gives up. */
  target: (SeatClaim & { readonly until: number }) | null;
  /** The tick at which it wants to get out. */
  rideEnds: number;
  /** The step that ends its current fault, and when. */
  repair: { readonly action: Action; readonly tick: number } | null;
}

/** What a bot does now, and the seconds until it thinks again. */
export interface BotTurn {
  actions: Action[];
  pause: number;
}
