import type { Vec3 } from "@/lib/space/vector";
import { pickSurface, topAt, type VehicleGeometry } from "./geometry";
import { CROWN, PERCH, SEATED } from "./occupant";

const OFF_CENTRE = SEATED.headRadius * 0.6;
/** Where the roof is sampled, and how far below the crown the head is there. */
const SCALP = [
  [0, 0],
  [OFF_CENTRE, 0],
  [-OFF_CENTRE, 0],
  [0, OFF_CENTRE],
  [0, -OFF_CENTRE],
].map(([x = 0, y = 0]) => ({ x, y, drop: SEATED.headRadius - Math.sqrt(SEATED.headRadius ** 2 - x * x - y * y) }));

/** How far behind a seat a backrest is looked for, and how far it rises. */
const BACKREST = { behind: [6, 9, 12, 15], rise: 10 };

/** A saddle is too low for anyone to sit under, and a cushion has a backrest. Any other top surface is a roof. */
function isSeat(geometry: VehicleGeometry, x: number, y: number, top: number): boolean {
  return (
    top - geometry.bounds.min[2] < CROWN - SEATED.pelvis ||
    BACKREST.behind.some((back) => (topAt(geometry, x - back, y) ?? top) >= top + BACKREST.rise)
  );
}

/** From the top of the head to the roof, which is negative if the head is through it. Null under the open sky. */
export function headroom(geometry: VehicleGeometry, [x, y, z]: Vec3): number | null {
  const top = topAt(geometry, x, y);
  if (top === null) return null;
  const lap = z + SEATED.pelvis + PERCH;
  if (top <= lap) return isSeat(geometry, x, y, top) ? null : top - (z + CROWN);

  const outside = SCALP.map((spot) => {
    const roof = topAt(geometry, x + spot.x, y + spot.y) ?? -Infinity;
    return roof > lap ? roof + spot.drop : Infinity;
  });
  // A light bar or a rack stands above the real roof. Unlike a headrest, that roof covers the whole head.
  const chin = z + SEATED.head - SEATED.headRadius;
  const inside = SCALP.map(
    (spot) => pickSurface(geometry, [x + spot.x, y + spot.y, chin], [0, 0, 1])?.point[2] ?? Infinity,
  );
  return Math.min(...outside, Math.max(...inside)) - (z + CROWN);
}
