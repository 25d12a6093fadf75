import type { Seat } from "@/lib/vehicle/seats";

/** In rising order: a level satisfies itself and those before it. */
export const LEVELS = ["Use", "Passenger", "Drive"] as const;
export type Level = (typeof LEVELS)[number];

export const LEVEL_FOR_SEAT: Record<Seat, Level> = { Driver: "Drive", Passenger: "Passenger" };

export function satisfies(held: Level, needed: Level): boolean {
  return LEVELS.indexOf(held) >= LEVELS.indexOf(needed);
}

/** The rule itself, for whoever already knows the owner and the best grant in force. */
export function admits(isOwner: boolean, bestGrant: Level | undefined, needed: Level): boolean {
  return isOwner || (bestGrant !== undefined && satisfies(bestGrant, needed));
}
