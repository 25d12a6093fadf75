import { passageThrough } from "@/lib/space/segment";
import { PLAYER } from "@/lib/space/player";
import { add, distance, times, type Vec3 } from "@/lib/space/vector";
import type { FlatGround } from "./flat-ground";

/** Enough that rounding a point to the tenth of an inch does not spoil it. */
const MARGIN = 0.1;
const HEADINGS: Vec3[] = Array.from({ length: 48 }, (_, step) => {
  const angle = Math.PI / 2 + (step * Math.PI) / 24;
  return [Math.cos(angle), Math.sin(angle), 0];
});

function toTenths([x, y, z]: Vec3): Vec3 {
  return [Math.round(x * 10) / 10 + 0, Math.round(y * 10) / 10 + 0, z];
}

/** In each direction, the first point at which a player standing on the ground is clear of every box. */
function waysOut({ parts, z }: FlatGround, start: Vec3): Vec3[] {
  const low = parts.filter((part) => part.min[2] < z + PLAYER.height);
  return HEADINGS.map((heading) => {
    const passages = low
      .map((part) => passageThrough(part, [start[0], start[1], part.min[2]], heading, PLAYER.radius + MARGIN))
      .filter((passage) => passage !== null);
    let clear = 0;
    for (const { enter, leave } of passages.sort((a, b) => a.enter - b.enter)) {
      if (enter <= clear) clear = Math.max(clear, leave);
    }
    return toTenths(add(start, times(heading, clear)));
  });
}

function nearest(candidates: Vec3[], to: Vec3, accept: (point: Vec3) => boolean): Vec3 | null {
  return candidates.sort((a, b) => distance(a, to) - distance(b, to)).find(accept) ?? null;
}

/** The exit at its own height if there is ground for it there, and otherwise on the ground: the longest drop is no place for it. */
function grounded(ground: FlatGround, exit: Vec3): Vec3 {
  const height = exit[2] - ground.z;
  return height >= -PLAYER.stepHeight && height <= PLAYER.maxDrop ? exit : [exit[0], exit[1], ground.z];
}

/** The nearest exit with ground and room, however far from the origin. */
export function nearestClearExit(ground: FlatGround, exit: Vec3): Vec3 | null {
  const start = grounded(ground, exit);
  return nearest([start, ...waysOut(ground, start)], exit, (point) => ground.land(point).fault === null);
}

/** The nearest exit that passes every exit check. A vehicle wider than a player's reach has none. */
export function nearestExit(ground: FlatGround, exit: Vec3): Vec3 | null {
  const [x, y, z] = grounded(ground, exit);
  const rim = Math.sqrt(Math.max(0, PLAYER.reach ** 2 - ground.z ** 2)) - MARGIN;
  const pull = Math.min(1, rim / Math.hypot(x, y));
  const start = pull < 1 ? toTenths([x * pull, y * pull, z]) : ([x, y, z] as const);
  const onRim = HEADINGS.map(([along, across]) => toTenths([along * rim, across * rim, z]));
  return nearest([start, ...waysOut(ground, start), ...onRim], exit, (point) => ground.suits(point));
}
