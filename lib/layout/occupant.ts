import { raise, rounded, type Vec3 } from "@/lib/space/vector";
import { centerOf, type Bounds } from "@/lib/space/box";

/**
 * A seated player, measured from the seat offset, which is at the feet. The eyes are where the engine's sample chairs
 * have them. Everything else is assumed, so a check that uses it may only warn.
 */
export const SEATED = {
  pelvis: 18,
  eyes: 55,
  /** The middle of the head. */
  head: 55,
  headRadius: 5,
  shoulderWidth: 18,
} as const;

export const CROWN = SEATED.head + SEATED.headRadius;

/** On a saddle or in an open car the pelvis is on top of the body, not in it, and as much as this above it. */
export const PERCH = 6;

/** An aerial or a lone mirror moves the middle of the outline a little, and does not move the middle of the car. */
const SYMMETRY_TOLERANCE = 3;

/** The seat offset that puts the pelvis on a point. */
export function seatOnSurface(point: Vec3): Vec3 {
  return rounded(raise(point, -SEATED.pelvis));
}

export function centreLine(bounds: Bounds): number {
  const [, y] = centerOf(bounds);
  return Math.abs(y) < SYMMETRY_TOLERANCE ? 0 : y;
}

/** The same seat on the other side of the vehicle. */
export function mirrorSeat({ bounds }: { bounds: Bounds }, [x, y, z]: Vec3): Vec3 {
  return rounded([x, 2 * centreLine(bounds) - y, z]);
}
