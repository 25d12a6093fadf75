import type { Paint } from "@/lib/formats/model/scene";
import { deckAt, SHOULDER, stripeOf } from "./bodywork";
import type { Chassis } from "./chassis";
import { AMBER_LAMP, CHROME, HEADLAMP, RED_LAMP, TRIM, WHITE } from "./paints";
import { around, boxCorners, type Span, type Workshop } from "./workshop";

/** Paint on the left side, lifted just enough that it does not flicker against the body. */
export function addDecal(shop: Workshop, paint: Paint, y: number, [x0, x1]: Span, [z0, z1]: Span): void {
  const [back, front, lifted] = [Math.min(x0, x1), Math.max(x0, x1), y + 0.15];
  shop.face(paint, [
    [front, lifted, z0],
    [back, lifted, z0],
    [back, lifted, z1],
    [front, lifted, z1],
  ]);
}

/** A bumper that wraps round the corners, and its number plate. `out` is 1 at the nose and -1 at the tail. */
function addBumper(shop: Workshop, { halfWidth, sill }: Chassis, paint: Paint, end: number, out: number): void {
  const heights: Span = [sill + 1, sill + 9];
  shop.hull(paint, [
    ...boxCorners([end - out * 12, end - out * 3], around(0, 2 * halfWidth + 1.5), heights, 1),
    ...boxCorners([end, end + out * 3], around(0, 2 * halfWidth - 9), heights, 1),
  ]);
  shop.box(WHITE, [end, end + out * 3.3], around(0, 13), around(sill + 5, 4.5));
}

export function addFront(shop: Workshop, chassis: Chassis, bumper: Paint): void {
  const { nose, halfWidth, sill } = chassis;
  const top = deckAt(chassis, nose) - 4.5;
  const [bottom, grille] = [sill + 10.5, halfWidth - 20];
  addBumper(shop, chassis, bumper, nose, 1);
  shop.box(CHROME, around(nose, 1.2), around(0, 2 * grille), [bottom, top + 0.5], 0.4);
  shop.box(TRIM, around(nose, 1.5), around(0, 2 * grille - 2), [bottom + 1, top - 0.5]);
  for (let z = top - 3; z > bottom + 2; z -= 2.8) {
    shop.box(CHROME, around(nose, 1.9), around(0, 2 * grille - 2), around(z, 0.6));
  }
  shop.part("Lights", () =>
    shop.bothSides(() => {
      shop.box(TRIM, around(nose, 0.8), [grille + 0.5, halfWidth - 4.5], [top - 6.5, top + 0.5]);
      shop.box(HEADLAMP, around(nose, 2), [grille + 1.2, halfWidth - 8.5], [top - 5.8, top - 0.2], 0.6);
      shop.box(AMBER_LAMP, [nose - 3, nose + 0.9], [halfWidth - 8.2, halfWidth - 3], [top - 5.8, top - 0.2], 0.8);
    }),
  );
}

/** `lamp` is the width and height of each tail light. */
export function addRear(shop: Workshop, chassis: Chassis, bumper: Paint, [width, height]: Span): void {
  const { tail, halfWidth } = chassis;
  const top = deckAt(chassis, tail) - 5;
  const across: Span = [halfWidth - 3 - width, halfWidth - 3];
  addBumper(shop, chassis, bumper, tail, -1);
  shop.box(CHROME, around(tail, 1.6), around(0, 12), around(top - 1, 1.4));
  shop.part("Lights", () =>
    shop.bothSides(() => {
      shop.box(RED_LAMP, [tail - 0.9, tail + 3], across, [top - height, top], 0.7);
      shop.box(AMBER_LAMP, [tail - 0.9, tail + 3], across, [top - height - 2.4, top - height], 0.7);
    }),
  );
}

/** Mirrors, and a door with its handle between each two seams. */
export function addDoors(shop: Workshop, chassis: Chassis, seams: number[]): void {
  const { paint, halfWidth, belt, sill, cabin, axles, wheelRadius } = chassis;
  const [, waist] = stripeOf(chassis);
  shop.bothSides(() => {
    for (const [at, x] of seams.entries()) {
      const overWheel = axles.some((axle) => Math.abs(x - axle) < wheelRadius + 3);
      addDecal(shop, TRIM, halfWidth + 0.1, around(x, 0.45), [overWheel ? 2 * wheelRadius + 3 : sill + 4, waist]);
      if (at > 0) shop.box(CHROME, [x + 3, x + 9], around(halfWidth - 0.2, 2), around(waist + 0.9, 1.3), 0.3);
    }
    const x = cabin[0] - 8;
    shop.part("Mirrors", () => {
      shop.box(TRIM, around(x, 2), [halfWidth - SHOULDER - 1, halfWidth], [belt, belt + 2]);
      shop.box(paint, around(x, 3.2), [halfWidth - 2, halfWidth + 4.5], [belt + 1, belt + 6], 1);
      shop.box(CHROME, around(x - 1.6, 0.3), [halfWidth - 1, halfWidth + 3.5], [belt + 2, belt + 5]);
    });
  });
}
