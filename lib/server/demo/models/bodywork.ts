import type { Paint } from "@/lib/formats/model/scene";
import { clamp, type Vec3 } from "@/lib/space/vector";
import type { Chassis } from "./chassis";
import { CARPET, TRIM } from "./paints";
import { mirrored, type Span, type Workshop } from "./workshop";

const ARCH_GAP = 2.5;
const ARCH_FACETS = 8;
const WELL_DEPTH = 12;
/** How far the body draws in over its last inches, which rounds its corners. */
const CORNER = { length: 7, inset: 4 };
/** From the side of the body in to where the windows stand. */
export const SHOULDER = 3;

/** The band along each side, from its lower edge to its upper. */
export function stripeOf({ belt }: Chassis): Span {
  return [belt - 8, belt - 4];
}

function archOutline({ wheelRadius }: Chassis, axle: number, growth = 0): [x: number, z: number][] {
  const radius = wheelRadius + ARCH_GAP + growth;
  return Array.from({ length: ARCH_FACETS + 1 }, (_, facet) => {
    const angle = (facet * Math.PI) / ARCH_FACETS;
    return [axle + radius * Math.cos(angle), wheelRadius + radius * Math.sin(angle)];
  });
}

/** The height of the bonnet, the doors or the boot. */
export function deckAt({ nose, tail, cabin, belt, noseDrop, tailDrop }: Chassis, x: number): number {
  const ahead = clamp((x - cabin[0]) / (nose - cabin[0]), 0, 1);
  const behind = clamp((cabin[1] - x) / (cabin[1] - tail), 0, 1);
  return belt - noseDrop * ahead ** 2 - tailDrop * behind ** 2;
}

interface Station {
  x: number;
  /** The height of the body's lower edge, which rises over a wheel. */
  edge: number;
  /** The height of the floor, where the body is open from above. */
  floor: number | null;
}

/** The left half of a cut across the body, from under its middle round to the top of its middle. */
function section(chassis: Chassis, { x, edge, floor }: Station): Vec3[] {
  const { nose, tail, halfWidth, sill, seat } = chassis;
  const corner = Math.max(0, 1 - Math.min(nose - x, x - tail) / CORNER.length) ** 2;
  const side = halfWidth - CORNER.inset * corner;
  const deck = deckAt(chassis, x) - 2 * corner;
  const [low, high] = stripeOf(chassis);
  const flank = (inset: number, z: number): Vec3 => [x, side - inset, clamp(z, edge, Math.max(edge, deck - 3))];
  const inward = (inset: number, z: number): Vec3 => [x, side - inset, z];
  const underside = x > chassis.cabin[0] || x < chassis.cabin[1] ? sill : Math.min(sill, seat[2] - 0.5);
  const well = Math.max(floor ?? 0, edge + 0.5);
  const top =
    floor === null
      ? [inward(9, deck + 0.3), inward(16, deck + 0.6), inward(19, deck + 1.4), inward(side, deck + 1.7)]
      : [inward(5, well), inward(WELL_DEPTH + 0.5, well), inward(WELL_DEPTH + 0.5, floor), inward(side, floor)];
  return [
    ...[inward(side, underside), inward(WELL_DEPTH, underside), inward(WELL_DEPTH, edge)],
    ...[flank(1.5, sill), flank(0.8, sill + 3), flank(0, sill + 9), flank(0, low), flank(0, high)],
    ...[inward(1.2, deck - 1.2), inward(SHOULDER, deck), inward(5, deck)],
    ...top,
  ];
}

/** From the nose to the tail. Two stations at one x make an upright wall. */
function stations(chassis: Chassis): Station[] {
  const { nose, tail, sill, axles, cabin, bed, seat, wheelRadius } = chassis;
  const arches = axles.map((axle) => archOutline(chassis, axle));
  const hollows = [{ span: cabin, floor: seat[2] }, ...(bed ? [{ span: bed, floor: wheelRadius + 12 }] : [])];

  function edgeAt(x: number): number {
    for (const arch of arches) {
      const at = arch.findIndex(([along]) => along < x);
      if (at < 1) continue;
      const [[x0, z0], [x1, z1]] = [arch[at - 1]!, arch[at]!];
      return z0 + ((z1 - z0) * (x - x0)) / (x1 - x0);
    }
    return sill;
  }
  const floorAt = (x: number): number | null => hollows.find(({ span }) => x < span[0] && x > span[1])?.floor ?? null;

  const ends = [0, 2.5, CORNER.length].flatMap((back) => [nose - back, tail + back]);
  const places = new Set([...ends, ...arches.flat().map(([x]) => x), ...hollows.flatMap(({ span }) => span)]);
  return [...places]
    .sort((a, b) => b - a)
    .flatMap((x) => [1e-6, -1e-6].map((step) => ({ x, edge: edgeAt(x + step), floor: floorAt(x + step) })));
}

/** The paint between each two points of a section. */
function sectionPaints({ paint, stripe }: Chassis, open: boolean): Paint[] {
  const top = open ? CARPET : paint;
  return [TRIM, TRIM, TRIM, TRIM, paint, paint, stripe, paint, paint, paint, top, top, top, top];
}

function addArchTrim(shop: Workshop, chassis: Chassis, axle: number): void {
  const { halfWidth, sill } = chassis;
  const rim = (growth: number, y: number): Vec3[] => {
    const arch = archOutline(chassis, axle, growth);
    return [[arch[0]![0], y, sill], ...arch.map(([x, z]): Vec3 => [x, y, z]), [arch.at(-1)![0], y, sill]];
  };
  const rings = [rim(0, halfWidth - 2), rim(0, halfWidth + 0.8), rim(1.2, halfWidth + 0.8), rim(1.8, halfWidth - 1.5)];
  for (const [at, to] of rings.slice(1).entries()) {
    const from = rings[at]!;
    for (let point = 1; point < from.length; point++) {
      shop.face(TRIM, [from[point - 1]!, from[point]!, to[point]!, to[point - 1]!]);
    }
  }
}

/** The body below the windows: one skin, with wheel arches, and open from above at the cabin and the bed. */
export function addBodywork(shop: Workshop, chassis: Chassis): void {
  const cuts = stations(chassis).map((station) => ({ ...station, points: section(chassis, station) }));
  shop.bothSides(() => {
    for (const [at, back] of cuts.slice(1).entries()) {
      const front = cuts[at]!;
      for (const [strip, paint] of sectionPaints(chassis, front.floor !== null || back.floor !== null).entries()) {
        shop.face(paint, [
          front.points[strip]!,
          back.points[strip]!,
          back.points[strip + 1]!,
          front.points[strip + 1]!,
        ]);
      }
    }
    for (const axle of chassis.axles) addArchTrim(shop, chassis, axle);
  });
  const closed = (half: Vec3[]): Vec3[] => [...half, ...half.map(mirrored).reverse()];
  shop.face(chassis.paint, closed(cuts[0]!.points));
  shop.face(chassis.paint, closed(cuts.at(-1)!.points).reverse());
}
