import type { Occupant } from "@/lib/protocol/occupants";
import type { Report } from "@/lib/protocol/report";
import type { Vec3 } from "@/lib/space/vector";

/** A report, with everyone in it by id. */
export interface Snapshot {
  report: Report;
  occupants: Map<string, Occupant>;
}

/** Two reports in a row. */
export interface Step {
  before: Snapshot;
  after: Snapshot;
  /** Between the two. */
  seconds: number;
  /** The memory's clock at the second. */
  now: number;
}

/** Where a character's pawn is, if it has one and that is a place. */
export function placeOf(occupant: Occupant | undefined): Vec3 | null {
  const pawn = occupant?.character.pawn;
  return pawn && !pawn.impossible ? pawn.position : null;
}

/** Over the ground, whatever the heights. */
export function levelDistance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}
