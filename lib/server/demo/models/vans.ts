import { BoxGeometry } from "three";
import { addBodywork } from "./bodywork";
import { addCabin } from "./cabin";
import type { Chassis } from "./chassis";
import { addDecal, addDoors, addFront, addRear } from "./fittings";
import { addInterior } from "./interior";
import { BLUE_LAMP, CHROME, gloss, HEADLAMP, paint, RED_LAMP, TRIM, WHITE } from "./paints";
import { addWheels } from "./wheels";
import { around, type Span, type Workshop } from "./workshop";

const GREEN = gloss("Green", "#2c8577");
const CREAM = gloss("Cream", "#efe6cf");
const ORANGE = gloss("Orange", "#e8482b");
const STAR = gloss("Blue", "#1c56b8");
const FROSTED = gloss("Frosted glass", "#48607a");

const VAN: Chassis = {
  paint: GREEN,
  stripe: CREAM,
  upholstery: paint("Cloth", "#8a8f99"),
  nose: 100,
  tail: -102,
  halfWidth: 40,
  sill: 9,
  belt: 49,
  noseDrop: 8,
  tailDrop: 0,
  axles: [69, -58],
  wheelRadius: 15,
  cabin: [66, -96],
  seat: [24, 17, 14],
};

const AMBULANCE: Chassis = {
  ...VAN,
  paint: WHITE,
  stripe: ORANGE,
  nose: 120,
  tail: -116,
  halfWidth: 42,
  sill: 10,
  belt: 51,
  noseDrop: 6,
  axles: [87, -62],
  wheelRadius: 16,
  cabin: [76, 16],
  seat: [36, 18, 15],
};

function addRoofRack(shop: Workshop, roof: number): void {
  shop.bothSides(() => shop.box(CHROME, [-84, 4], around(25, 1.6), around(roof + 3.5, 1.6)));
  for (const x of [-79, -53, -27, -1]) {
    shop.box(TRIM, around(x, 2), around(0, 52), around(roof + 2.4, 1));
    shop.bothSides(() => shop.box(TRIM, around(x, 3), around(25, 2), [roof - 0.5, roof + 3]));
  }
}

export function buildVan(shop: Workshop): Chassis {
  const roof = 82;
  addBodywork(shop, VAN);
  addCabin(shop, VAN, {
    roof,
    roofPaint: CREAM,
    lean: 4,
    pillars: [
      [66, 45],
      [9, 9],
      [-34, -34],
      [-96, -92],
    ],
    glazed: [true, true, false, true],
  });
  addInterior(shop, VAN);
  addWheels(shop, VAN, CREAM);
  addDoors(shop, VAN, [49, 9, -34]);
  addFront(shop, VAN, TRIM);
  addRear(shop, VAN, TRIM, [7, 12]);
  shop.part("Roof", () => addRoofRack(shop, roof));
  return VAN;
}

function addStarOfLife(shop: Workshop, x: number, y: number, z: number): void {
  for (const turn of [0, 1, 2]) {
    shop.mesh(STAR, new BoxGeometry(6, 0.4, 22).rotateY((turn * Math.PI) / 3).translate(x, y, z));
  }
  addDecal(shop, WHITE, y + 0.2, around(x, 1), around(z, 15));
}

/** The patient's compartment, which is wider and taller than the cab. */
function addCompartment(shop: Workshop): void {
  const { tail, belt, halfWidth, cabin } = AMBULANCE;
  const [front, back, side, top] = [cabin[1], tail - 0.5, halfWidth + 1.5, 100];
  const lamps: Span = [top - 10, top - 5];
  shop.box(WHITE, [back, front], around(0, 2 * side), [belt - 5, top], 2.5);
  shop.box(CHROME, around(-50, 26), around(0, 24), [top, top + 3], 1.2);
  shop.box(TRIM, around(back, 0.4), around(0, 0.6), [belt - 2, top - 12]);
  shop.bothSides(() => {
    addDecal(shop, ORANGE, side, [back + 2.5, front - 2.5], [top - 15, top - 13]);
    addDecal(shop, TRIM, side, around(-10, 26), around(70, 18));
    addDecal(shop, FROSTED, side + 0.15, around(-10, 24), around(70, 16));
    addStarOfLife(shop, -66, side, 68);
    shop.box(TRIM, around(back, 0.4), [4, 27], around(73, 20));
    shop.box(FROSTED, around(back, 0.8), [5, 26], around(73, 18));
    shop.box(CHROME, around(back, 2), around(3, 1.2), around(56, 7));
    shop.part("Lights", () => {
      for (const x of [back + 10, front - 10]) shop.box(RED_LAMP, around(x, 9), around(side, 2), lamps, 0.6);
      shop.box(HEADLAMP, around(-50, 9), around(side, 2), lamps, 0.6);
      for (const x of [back, front]) {
        shop.box(RED_LAMP, around(x, 2), around(side - 10, 10), lamps, 0.6);
        shop.box(BLUE_LAMP, around(x, 2), around(side - 22, 10), lamps, 0.6);
      }
    });
  });
}

function addLightBar(shop: Workshop, x: number, roof: number): void {
  const heights: Span = [roof + 1, roof + 5];
  shop.box(TRIM, around(x, 7), around(0, 52), [roof - 0.5, roof + 1.2]);
  shop.box(HEADLAMP, around(x, 8), around(0, 12), heights, 1);
  shop.box(BLUE_LAMP, around(x, 8), [6, 27], heights, 1);
  shop.box(RED_LAMP, around(x, 8), [-6, -27], heights, 1);
}

export function buildAmbulance(shop: Workshop): Chassis {
  const roof = 81;
  addBodywork(shop, AMBULANCE);
  addCabin(shop, AMBULANCE, {
    roof,
    roofPaint: WHITE,
    lean: 4,
    pillars: [
      [76, 58],
      [22, 22],
      [12, 8],
    ],
    glazed: [true, false, false],
  });
  addInterior(shop, AMBULANCE);
  addWheels(shop, AMBULANCE);
  addDoors(shop, AMBULANCE, [66, 22]);
  addFront(shop, AMBULANCE, CHROME);
  addRear(shop, AMBULANCE, CHROME, [8, 10]);
  shop.part("Compartment", () => addCompartment(shop));
  shop.part("Roof", () => addLightBar(shop, 50, roof));
  return AMBULANCE;
}
