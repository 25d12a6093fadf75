// Tells a fall through the map from a jump, a parachute and a lift: it lasts, and goes on below everyone else.
import { parentVehicleOf, type Occupant } from "@/lib/protocol/occupants";
import type { Vec3 } from "@/lib/space/vector";
import type { Finding } from "../findings";
import type { Exit } from "./exits";
import { levelDistance, placeOf, type Step } from "./step";

/** In inches a second. Gravity passes it in a third of a second, and a parachute stays under it. */
const FALL_SPEED = 250;
/** In seconds. A jump from thirty storeys is over by then. */
const FALLING_FOR = 5;
/** With nothing else in the report to show where the ground is. */
const FALLING_ALONE_FOR = 7;
/** In inches: more than a cellar or a quay. */
const BELOW_GROUND = 1000;
/** No map is higher. */
const MAP_HEIGHT = 32_768;
/** The ground is the height that this share of all that stands is under, so that a few strays do not lower it. */
const STRAYS = 0.1;

export interface Fall extends Pick<Finding, "who" | "vehicle" | "cause"> {
  since: number;
  /** The height at which it began. */
  from: number;
  /** The latest report showed no descent. A player's own machine moves their pawn, and word of that can be late. */
  stalled: boolean;
  isThroughMap: boolean;
}

/** Everyone who is falling now. */
export function followFalls(falls: Fall[], exits: Exit[], step: Step): Fall[] {
  const { before, after, seconds, now } = step;
  const earlier = new Map(falls.map((fall) => [fall.who, fall]));
  const followed: Fall[] = [];
  let ground: number | null | undefined;
  for (const [who, occupant] of after.occupants) {
    const [was, is] = [placeOf(before.occupants.get(who)), placeOf(occupant)];
    if (!was || !is || isCarried(occupant)) continue;
    const old = earlier.get(who);
    const dropping = isDropping(was, is, seconds);
    if (!old) {
      const start = { who, since: now - seconds, from: was[2], stalled: false, isThroughMap: false };
      if (dropping) followed.push({ ...start, ...originOf(occupant, exits) });
      continue;
    }

    const stalled = is[2] === was[2];
    const lasted = now - old.since;
    if (is[2] > was[2] || (stalled && old.stalled) || old.from - is[2] < FALL_SPEED * lasted) continue;
    let { isThroughMap } = old;
    if (!isThroughMap && dropping && lasted >= FALLING_FOR) {
      if (ground === undefined) ground = groundOf(step);
      isThroughMap = isUnderMap(old, is[2], lasted, ground);
    }
    const hasGotOut = old.cause === "in-vehicle" && !parentVehicleOf(occupant);
    followed.push({ ...old, stalled, isThroughMap, cause: hasGotOut ? "after-exit" : old.cause });
  }
  return followed;
}

/** By a lift or the like. */
function isCarried(occupant: Occupant): boolean {
  return Boolean(occupant.character.pawn?.parent) && !parentVehicleOf(occupant);
}

/** Fast, and steeper than any road. */
function isDropping(was: Vec3, is: Vec3, seconds: number): boolean {
  const drop = was[2] - is[2];
  return drop > FALL_SPEED * seconds && drop > levelDistance(was, is);
}

function originOf(occupant: Occupant, exits: Exit[]): Pick<Fall, "vehicle" | "cause"> {
  const vehicle = parentVehicleOf(occupant);
  if (vehicle) return { vehicle, cause: "in-vehicle" };
  const exit = exits.find(({ who }) => who === occupant.character.id);
  return exit
    ? { vehicle: exit.vehicle, cause: exit.overturned ? "overturned" : "after-exit" }
    : { vehicle: null, cause: null };
}

function isUnderMap({ from, cause }: Fall, height: number, lasted: number, ground: number | null): boolean {
  // A vehicle that has overturned lies on the ground, wherever the others are.
  if (cause === "overturned" || from - height > MAP_HEIGHT) return true;
  if (ground === null) return lasted >= FALLING_ALONE_FOR;
  // From high up, one can come down in a valley where nobody else is.
  return ground - height > BELOW_GROUND + Math.max(0, from - ground);
}

/** How low the map goes, to judge by the pawns and vehicles that are not falling themselves. */
function groundOf({ before, after, seconds }: Step): number | null {
  const vehiclesBefore = new Map(before.report.vehicles.map(({ id, position }) => [id, position]));
  const moves = [
    ...Array.from(after.occupants, ([who, occupant]) => [placeOf(before.occupants.get(who)), placeOf(occupant)]),
    ...after.report.vehicles.map(({ id, position, impossible }) => [
      vehiclesBefore.get(id),
      impossible ? null : position,
    ]),
  ];
  const heights = moves.flatMap(([was, is]) => (was && is && !isDropping(was, is, seconds) ? [is[2]] : []));
  return heights.sort((a, b) => a - b)[Math.floor(heights.length * STRAYS)] ?? null;
}

export function fallFindings(falls: Fall[]): Finding[] {
  return falls
    .filter(({ isThroughMap }) => isThroughMap)
    .map(({ who, vehicle, cause }) => ({ who, code: "falling", vehicle, seat: null, cause }));
}
