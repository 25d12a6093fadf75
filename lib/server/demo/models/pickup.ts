import { addBodywork } from "./bodywork";
import { addCabin } from "./cabin";
import type { Chassis } from "./chassis";
import { addDoors, addFront, addRear } from "./fittings";
import { addInterior } from "./interior";
import { CHROME, gloss, paint, TRIM, WHITE } from "./paints";
import { addWheels } from "./wheels";
import { around, type Workshop } from "./workshop";

const WOOD = paint("Wood", "#b98d58");
const BATTEN = paint("Batten", "#8a6438");

const PICKUP: Chassis = {
  paint: gloss("Red", "#b5362c"),
  stripe: WHITE,
  upholstery: paint("Leather", "#c2a47a"),
  nose: 104,
  tail: -108,
  halfWidth: 40,
  sill: 13,
  belt: 50,
  noseDrop: 3,
  tailDrop: 0,
  axles: [69, -62],
  wheelRadius: 17,
  cabin: [48, -20],
  bed: [-25, -104],
  seat: [6, 17, 14],
};

function addCrate(shop: Workshop, x: number, y: number, floor: number, side: number): void {
  shop.box(WOOD, around(x, side), around(y, side), [floor, floor + side], 0.5);
  for (const end of [-1, 1]) {
    shop.box(BATTEN, around(x + end * (side / 2 - 4), 3), around(y, side + 1), [floor, floor + side + 0.5]);
  }
}

export function buildPickup(shop: Workshop): Chassis {
  addBodywork(shop, PICKUP);
  addCabin(shop, PICKUP, {
    roof: 77,
    roofPaint: WHITE,
    lean: 5,
    pillars: [
      [48, 30],
      [-12, -11],
      [-20, -16],
    ],
    glazed: [true, false, true],
  });
  addInterior(shop, PICKUP);
  addWheels(shop, PICKUP);
  addDoors(shop, PICKUP, [44, -12]);
  addFront(shop, PICKUP, CHROME);
  addRear(shop, PICKUP, CHROME, [6, 11]);
  shop.bothSides(() => shop.box(TRIM, [-14, 44], [36, 43], around(PICKUP.sill - 0.5, 2), 0.6));
  shop.part("Cargo", () => {
    addCrate(shop, -42, 11, PICKUP.wheelRadius + 12, 26);
    addCrate(shop, -74, -12, PICKUP.wheelRadius + 12, 20);
  });
  return PICKUP;
}
