import type { Paint } from "@/lib/formats/model/scene";
import { addBodywork, stripeOf } from "./bodywork";
import { addCabin } from "./cabin";
import type { Chassis } from "./chassis";
import { addDecal, addDoors, addFront, addRear } from "./fittings";
import { addInterior, addRearBench } from "./interior";
import { CHROME, gloss, HEADLAMP, paint, TRIM, WHITE } from "./paints";
import { addWheels } from "./wheels";
import { around, boxCorners, type Workshop } from "./workshop";

const BLUE = gloss("Blue", "#2f5f9e");
const YELLOW = gloss("Yellow", "#f6b91a");

const SEDAN: Chassis = {
  paint: BLUE,
  stripe: BLUE,
  upholstery: paint("Leather", "#b98a5c"),
  nose: 96,
  tail: -98,
  halfWidth: 38,
  sill: 7,
  belt: 41,
  noseDrop: 6,
  tailDrop: 2,
  axles: [63, -55],
  wheelRadius: 14,
  cabin: [44, -70],
  seat: [3, 16, 5],
};

const TAXI: Chassis = {
  ...SEDAN,
  paint: YELLOW,
  stripe: YELLOW,
  upholstery: paint("Vinyl", "#5a5f6b"),
  nose: 98,
  tail: -102,
  noseDrop: 3,
  tailDrop: 1,
  cabin: [40, -64],
};

function addSaloon(shop: Workshop, chassis: Chassis, bumper: Paint, roof: number, roofEnd: number): void {
  const [front, back] = chassis.cabin;
  addBodywork(shop, chassis);
  addCabin(shop, chassis, {
    roof,
    roofPaint: chassis.paint,
    lean: 5.5,
    pillars: [
      [front, 21],
      [-11, -12],
      [back + 14, roofEnd + 6],
      [back, roofEnd],
    ],
    glazed: [true, true, false, true],
  });
  addInterior(shop, chassis);
  addRearBench(shop, chassis, -36);
  shop.box(TRIM, [back + 1, -48], around(0, 2 * chassis.halfWidth - 10), around(chassis.belt - 1, 1));
  addDoors(shop, chassis, [front - 5, -11, -50]);
  addFront(shop, chassis, bumper);
  addRear(shop, chassis, bumper, [17, 4.5]);
}

export function buildSedan(shop: Workshop): Chassis {
  addSaloon(shop, SEDAN, BLUE, 67, -48);
  addWheels(shop, SEDAN);
  return SEDAN;
}

function addChequers(shop: Workshop): void {
  const [low, high] = stripeOf(TAXI);
  const side = (high - low) / 2;
  for (let square = 0; square < 80; square++) {
    const [x, z] = [TAXI.tail + 8 + square * side, low + (square % 2) * side];
    addDecal(shop, TRIM, TAXI.halfWidth, [x, x + side], [z, z + side]);
    addDecal(shop, WHITE, TAXI.halfWidth, [x, x + side], [low + high - z - side, low + high - z]);
  }
}

export function buildTaxi(shop: Workshop): Chassis {
  const roof = 68;
  addSaloon(shop, TAXI, CHROME, roof, -52);
  addWheels(shop, TAXI, WHITE);
  shop.bothSides(() => addChequers(shop));
  shop.part("Roof", () => {
    shop.box(TRIM, around(-20, 11), around(0, 25), [roof, roof + 1]);
    shop.hull(HEADLAMP, [
      ...boxCorners(around(-20, 9), around(0, 23), [roof + 1, roof + 1]),
      ...boxCorners(around(-20, 4), around(0, 19), [roof + 7, roof + 7]),
    ]);
  });
  return TAXI;
}
