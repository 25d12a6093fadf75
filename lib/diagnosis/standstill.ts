// Whether a vehicle stands still. A rule takes nobody out of one that they are driving.
import type { Occupant } from "@/lib/protocol/occupants";
import { distance, type Vec3 } from "@/lib/space/vector";

/** In inches: more than a wedged vehicle rocks. */
const MOVED_DISTANCE = 24;
/** An exit that was refused longer ago than this, when first seen, may have been refused anywhere. */
const FRESH_REFUSAL_SECONDS = 5;

export interface Standstill {
  position: Vec3;
  since: number;
  /** When the occupant's exit was last refused, on the game's clock. */
  refusedAt: number | undefined;
  /** The vehicle has not moved since that refusal. */
  wasRefusedHere: boolean;
}

/** Carries on what is known of the vehicle that someone sits in. `refusalAge` is in seconds. */
export function trackStandstill(
  before: Standstill | undefined,
  { character, parent }: Occupant,
  refusalAge: number,
  now: number,
): Standstill | undefined {
  if (!parent) return undefined;
  const refusedAt = character.exitRefusal?.at;
  const isNewRefusal = (!before || before.refusedAt !== refusedAt) && refusalAge <= FRESH_REFUSAL_SECONDS;
  if (before && distance(before.position, parent.position) <= MOVED_DISTANCE)
    return { ...before, refusedAt, wasRefusedHere: before.wasRefusedHere || isNewRefusal };
  return { position: parent.position, since: now, refusedAt, wasRefusedHere: isNewRefusal };
}
