import { occupantsOf, vehicleOf } from "@/lib/protocol/occupants";
import type { Report, ReportedCharacter, ReportedVehicle } from "@/lib/protocol/report";
import { pointToLocal, pointToWorld, transformOf, type Transform } from "@/lib/space/transform";
import { add, distance, subtract, times, ZERO, type Vec3 } from "@/lib/space/vector";
import { characterIn, faultFrame, type Frame } from "./recording";

/** With no report for longer than this, nothing says what happened between. */
export const GAP_MS = 2500;

/** In inches a second. Anything faster, other than a fall, was put there. */
const TOP_SPEED = { pawn: 600, vehicle: 3000 };
const FALLING_SPEED = 100;
/** Whoever is further than this from where their trouble began stands on other ground. */
const TROUBLE_RADIUS = 200;

export function frameIndexAt(frames: Frame[], time: number): number {
  return Math.max(
    0,
    frames.findLastIndex(({ at }) => at <= time),
  );
}

/** The last report before a time, with everything in it moved part of the way to the next. */
export function reportAt(frames: Frame[], time: number): Report {
  const index = frameIndexAt(frames, time);
  const [from, to] = [frames[index]!, frames[index + 1]];
  if (!to || time <= from.at || to.at - from.at > GAP_MS) return from.report;
  const seconds = (to.at - from.at) / 1000;
  const part = (time - from.at) / (to.at - from.at);

  const vehicles = from.report.vehicles.map((vehicle) => {
    const next = withId(to.report.vehicles, vehicle.id);
    if (!next || next.impossible || distance(vehicle.position, next.position) > TOP_SPEED.vehicle * seconds)
      return vehicle;
    const turned = add(vehicle.angles, times(turnBetween(vehicle.angles, next.angles), part));
    return { ...vehicle, position: between(vehicle.position, next.position, part), angles: turned };
  });

  function positionOf({ id, pawn }: ReportedCharacter): Vec3 {
    const { position, parent } = pawn!;
    const [was, is] = [withId(from.report.vehicles, parent), withId(vehicles, parent)];
    if (was && is) return pointToWorld(spaceOf(is), pointToLocal(spaceOf(was), position));
    const next = withId(to!.report.characters, id)?.pawn;
    if (!next || next.impossible || next.parent !== parent) return position;
    const [x, y, z] = subtract(next.position, position);
    const isPut = distance([x, y, Math.max(0, z)], ZERO) > TOP_SPEED.pawn * seconds;
    return isPut ? position : between(position, next.position, part);
  }
  const characters = from.report.characters.map((it) =>
    it.pawn ? { ...it, pawn: { ...it.pawn, position: positionOf(it) } } : it,
  );
  return { ...from.report, vehicles, characters };
}

/** Where a character's pawn is, or without one the vehicle in which they hold a seat. */
export function placeOf(report: Report, who: string): Vec3 | undefined {
  const occupant = occupantsOf(report).get(who);
  const placed = occupant && (occupant.character.pawn ?? withId(report.vehicles, vehicleOf(occupant)));
  return placed?.impossible ? undefined : placed?.position;
}

/** From this frame to the next, fast and steeper than any road. */
function isDropping(frames: Frame[], who: string, index: number): boolean {
  const [from, to] = [frames[index], frames[index + 1]];
  const [high, low] = [from && characterIn(from, who)?.pawn, to && characterIn(to, who)?.pawn];
  if (!from || !to || !high || !low) return false;
  const [x, y, drop] = subtract(high.position, low.position);
  return drop > (FALLING_SPEED * (to.at - from.at)) / 1000 && drop > distance([x, y, 0], ZERO);
}

/** When the trouble began, which can be seconds before it became a finding: at the exit behind it, or the top of a fall. */
export function troubleAt({
  frames,
  who,
  exit,
}: {
  frames: Frame[];
  who: string;
  exit: { at: number } | null;
}): number {
  if (exit) return exit.at;
  let index = frames.indexOf(faultFrame(frames));
  while (isDropping(frames, who, index - 1)) index--;
  return frames[index]!.at;
}

/**
 * A recording has no map. This takes the ground in each frame to be under the character's vehicle or their feet, and
 * leaves it there while they fall, and from the exit or the fault on.
 */
export function groundHeights(
  frames: Frame[],
  who: string,
  troubleBegan: number,
  bottomOf: (vehicle: ReportedVehicle) => number,
): number[] {
  let last: { height: number; place: Vec3 } | undefined;
  const heights = frames.map(({ at, report }, index) => {
    const occupant = occupantsOf(report).get(who);
    const place = placeOf(report, who);
    if (!occupant || !place) return last?.height;
    const { pawn, footing } = occupant.character;
    const vehicle = pawn ? occupant.parent : withId(report.vehicles, vehicleOf(occupant));
    const isFalling = isDropping(frames, who, index) || isDropping(frames, who, index - 1);
    const isInTrouble =
      at >= troubleBegan && last && distance(last.place, [place[0], place[1], last.place[2]]) < TROUBLE_RADIUS;
    if (vehicle && !vehicle.impossible && !isFalling) last = { height: bottomOf(vehicle), place };
    else if (!isFalling && !isInTrouble && footing !== "below-ground") last = { height: place[2], place };
    return last?.height;
  });
  const first = heights.find((height) => height !== undefined) ?? placeOf(frames[0]!.report, who)?.[2] ?? 0;
  return heights.map((height) => height ?? first);
}

function withId<Item extends { id: string }>(items: Item[], id: string | null): Item | undefined {
  return items.find((item) => item.id === id);
}

function spaceOf({ position, angles }: ReportedVehicle): Transform {
  return transformOf(position, angles);
}

function between(from: Vec3, to: Vec3, part: number): Vec3 {
  return add(from, times(subtract(to, from), part));
}

/** The short way round. */
function turnBetween(from: Vec3, to: Vec3): Vec3 {
  const [pitch, yaw, roll] = subtract(to, from).map((turn) => turn - 360 * Math.round(turn / 360));
  return [pitch!, yaw!, roll!];
}
