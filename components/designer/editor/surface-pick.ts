import { pickSurface, topAt, type SurfaceHit, type VehicleGeometry } from "@/lib/layout/geometry";
import { seatOnSurface } from "@/lib/layout/occupant";
import type { OffsetName } from "@/lib/vehicle/offsets";
import { GROUND_NORMAL_Z } from "@/lib/space/player";
import { add, rounded, times, type Vec3 } from "@/lib/space/vector";
import type { ViewState } from "./view-store";

const MOST_LAYERS = 32;
/** A surface this far under the top of the vehicle is in the cabin, and is not the roof's lining. */
const CABIN_DEPTH = 12;

export interface Ray {
  origin: Vec3;
  /** Of unit length. */
  direction: Vec3;
}

function surfacesAlong(geometry: VehicleGeometry, { origin, direction }: Ray): SurfaceHit[] {
  const hits: SurfaceHit[] = [];
  let hit = pickSurface(geometry, origin, direction);
  while (hit && hits.length < MOST_LAYERS) {
    hits.push(hit);
    hit = pickSurface(geometry, add(hit.point, times(direction, 0.01)), direction);
  }
  return hits;
}

function groundAlong({ bounds }: VehicleGeometry, { origin, direction }: Ray): Vec3 | null {
  const far = (bounds.min[2] - origin[2]) / direction[2];
  return far > 0 && far < 100_000 ? add(origin, times(direction, far)) : null;
}

/**
 * Where a click puts a point: a seat with its pelvis on the surface, an exit with its feet there. The click passes
 * through whatever is cut away, and through a see-through body to the cushions or the ground.
 */
export function pointOnSurface(
  geometry: VehicleGeometry,
  name: OffsetName,
  ray: Ray,
  { seeThrough, cut }: Pick<ViewState, "seeThrough" | "cut">,
): Vec3 | null {
  const hits = surfacesAlong(geometry, ray).filter(({ point }) => !cut || point[cut.axis] <= cut.at);
  if (name === "exitOffset") {
    const feet = (seeThrough ? undefined : hits[0]?.point) ?? groundAlong(geometry, ray);
    return feet && rounded(feet);
  }
  const isCushion = ({ point: [x, y, z], normal }: SurfaceHit): boolean =>
    normal[2] >= GROUND_NORMAL_Z && (topAt(geometry, x, y) ?? z) - z > CABIN_DEPTH;
  const hit = (seeThrough && hits.find(isCushion)) || hits[0];
  return hit ? seatOnSurface(hit.point) : null;
}
