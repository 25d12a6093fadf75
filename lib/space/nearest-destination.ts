import { checkDestination, surfacesAt, type Traveller } from "./destination";
import type { Scene } from "./scene";
import { cosDegrees, sinDegrees } from "./trigonometry";
import { distance, type Vec3 } from "./vector";

/** Rings and the points on them start this far apart, and thin out with distance. */
const SPACING = 8;
const MAX_POINTS_ON_RING = 64;

export interface SearchArea {
  center: Vec3;
  radius: number;
}

/**
 * `start` if it is valid; otherwise the valid destination nearest to it, on any level, found on widening rings.
 * A gap much narrower than the spacing can be missed. With no `area` there is always an answer, as solids are finite.
 */
export function nearestDestination(scene: Scene, start: Vec3, traveller: Traveller, area?: SearchArea): Vec3 | null {
  if (checkDestination(scene, start, traveller).valid) return start;

  let nearest: Vec3 | null = null;
  let limit = area ? distance(start, area.center) + area.radius : Infinity;
  const first = area ? Math.max(0, flatDistance(start, area.center) - area.radius) : 0;
  for (let radius = first; radius <= limit; radius += Math.max(SPACING, (radius - first) / 24)) {
    for (const [x, y] of ring(start, radius)) {
      const heights = surfacesAt(scene, x, y).map((surface) => surface.z);
      for (const z of heights.sort((a, b) => a - b)) {
        const point: Vec3 = [x, y, z];
        const away = distance(point, start);
        if (away >= limit || (area && distance(point, area.center) > area.radius)) continue;
        if (!checkDestination(scene, point, traveller).valid) continue;
        nearest = point;
        limit = away;
      }
    }
  }
  return nearest;
}

function flatDistance(a: Vec3, b: Vec3): number {
  return distance(a, [b[0], b[1], a[2]]);
}

function ring([x, y]: Vec3, radius: number): [x: number, y: number][] {
  // A multiple of four, so that the points straight ahead and to the sides are among them.
  const count = Math.min(MAX_POINTS_ON_RING, 4 * Math.ceil((Math.PI * radius) / (2 * SPACING))) || 1;
  return Array.from({ length: count }, (_, index) => {
    const degrees = (360 * index) / count;
    return [x + radius * cosDegrees(degrees), y + radius * sinDegrees(degrees)];
  });
}
