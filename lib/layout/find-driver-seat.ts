import type { Vec3 } from "@/lib/space/vector";
import { pickSurface, topAt, type VehicleGeometry } from "./geometry";
import { headroom } from "./headroom";
import { centreLine, mirrorSeat, SEATED } from "./occupant";
import { SEAT_SPACING } from "./seat-checks";

const STATIONS = 96;
/** The cabin begins where the vehicle first reaches this share of its usual roof height... */
const ROOF_SHARE = 0.9;
/** ...or, for a cab in front of a taller load, where it is this high... */
const CAB = { share: 0.7, height: 76 };
/** ...or nearly as high as the load, and has stopped rising for a few stations. */
const LEVEL = { share: 0.78, stations: 6 };
/** From the top of the windscreen back to the driver's head, as a share of the height there. */
const SETBACK = 0.28;
const HAIR = 3;

function cabinStation(geometry: VehicleGeometry, y: number): number {
  const { min, max } = geometry.bounds;
  const step = (max[0] - min[0]) / STATIONS;
  const stationAt = (index: number): number => max[0] - (index + 0.5) * step;
  const heights = Array.from(
    { length: STATIONS },
    (_, index) => (topAt(geometry, stationAt(index), y) ?? min[2]) - min[2],
  );
  // Not the very highest, which may be a light bar or an aerial.
  const roof = heights.toSorted((a, b) => b - a)[STATIONS / 8]!;
  const high = (height: number, index: number): boolean =>
    height >= Math.min(ROOF_SHARE * roof, Math.max(CAB.height, CAB.share * roof)) ||
    (height >= LEVEL.share * roof && (heights[index + LEVEL.stations] ?? 0) <= height + step);
  const first = heights.findIndex(high);
  const last = heights.findLastIndex(high);
  // A plain box has no windscreen to go by, and drivers sit a little ahead of the middle.
  if (first === 0) return stationAt(STATIONS * 0.42);
  return Math.max(stationAt(first) - SETBACK * heights[first]!, stationAt((first + last) / 2));
}

/** Where the driver of a vehicle without markers sits: under the front of the roof, as low as the head needs. */
export function findDriverSeat(geometry: VehicleGeometry, side: number): Vec3 {
  const { min, max } = geometry.bounds;
  const middle = centreLine(geometry.bounds);
  const width = 2 * Math.min(max[1] - middle, middle - min[1]);
  const abreast = width >= Math.ceil(SEAT_SPACING / 2) * 2 + SEATED.shoulderWidth;
  const across = abreast ? Math.max(Math.ceil(SEAT_SPACING / 2), Math.round(width * 0.18)) : 0;
  const y = Math.round(middle * 10) / 10 + side * across;
  const x = Math.round(cabinStation(geometry, y)) + 0;

  const underside = pickSurface(geometry, [x, y, min[2] - 1], [0, 0, 1])?.point[2] ?? min[2];
  const floor = Math.ceil(underside + 0.5);
  const fits = (seat: Vec3): boolean => (headroom(geometry, seat) ?? 0) >= HAIR;
  // A tall cab has its seats up by its windows, but no higher than a player could climb.
  let z = floor + 2 * SEATED.pelvis;
  while (z > floor && !(fits([x, y, z]) && fits(mirrorSeat(geometry, [x, y, z])))) z--;
  return [x, y, z + 0];
}
