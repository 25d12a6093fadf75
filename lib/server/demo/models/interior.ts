import { TorusGeometry } from "three";
import { SEATED } from "@/lib/layout/occupant";
import type { Vec3 } from "@/lib/space/vector";
import type { Chassis } from "./chassis";
import { TRIM } from "./paints";
import { around, boxCorners, type Span, type Workshop } from "./workshop";

/** How far a backrest goes back for each inch that it rises. */
const RECLINE = 0.16;

function addSeat(shop: Workshop, { upholstery, seat }: Chassis, x: number, across: Span): void {
  const cushion = seat[2] + SEATED.pelvis;
  const reclined = (corners: Vec3[]): Vec3[] => corners.map(([along, y, z]) => [along - (z - cushion) * RECLINE, y, z]);
  shop.box(TRIM, [x - 7, x + 10], [across[0] + 2, across[1] - 2], [seat[2], cushion - 5]);
  shop.box(upholstery, [x - 8, x + 13], across, [cushion - 6, cushion], 1.4);
  shop.hull(upholstery, reclined(boxCorners([x - 9, x - 4], across, [cushion - 2, cushion + 25], 1.4)));
  shop.hull(
    upholstery,
    reclined(boxCorners([x - 7.5, x - 3.5], around(seat[1], 10), [cushion + 25, cushion + 33], 1.2)),
  );
}

export function addRearBench(shop: Workshop, chassis: Chassis, x: number): void {
  shop.part("Seats", () => shop.bothSides(() => addSeat(shop, chassis, x, [-1.4, chassis.seat[1] + 9])));
}

/** The front seats, the dashboard and the steering wheel, placed for the seated figure. */
export function addInterior(shop: Workshop, chassis: Chassis): void {
  const { cabin, belt, halfWidth } = chassis;
  const [x, y, floor] = chassis.seat;
  shop.part("Seats", () => shop.bothSides(() => addSeat(shop, chassis, x, around(y, 20))));
  shop.part("Dashboard", () => {
    shop.box(TRIM, [x + 23, cabin[0]], around(0, 2 * halfWidth - 10), [floor + 26, belt + 0.5], 1.5);
    shop.box(TRIM, [x + 22, x + 29], around(y, 15), [belt - 4, belt + 2.5], 1.5);
    shop.box(TRIM, [x - 6, x + 30], around(0, 7), [floor, floor + 19], 1.2);

    const hub: Vec3 = [x + 14, y, floor + 33];
    shop.mesh(TRIM, new TorusGeometry(6.5, 0.8, 4, 12).rotateY(Math.PI / 2 + 0.4).translate(...hub));
    shop.box(TRIM, around(hub[0], 1), around(y, 13), around(hub[2], 2));
    shop.box(TRIM, [hub[0], x + 24], around(y, 3.5), around(hub[2] - 0.5, 3.5));
  });
}
