import type { Paint } from "@/lib/formats/model/scene";
import { add, distance, subtract, times, type Vec3 } from "@/lib/space/vector";
import { SHOULDER } from "./bodywork";
import type { Chassis } from "./chassis";
import { GLASS, TRIM } from "./paints";
import { mirrored, type Workshop } from "./workshop";

/** Where a pillar leaves the belt line and where it meets the roof, along the vehicle. */
type Pillar = readonly [foot: number, head: number];

export interface Cabin {
  roof: number;
  roofPaint: Paint;
  /** How far the sides lean in. */
  lean: number;
  /** From the windscreen's to the last. */
  pillars: Pillar[];
  /** For the space between each two pillars, and then for the back. */
  glazed: boolean[];
}

const ROOF_DEPTH = 3;
const SKYLIGHT_BEHIND_SEAT = 13;

/** A convex outline with each edge moved in by `margin`. */
function inset(corners: Vec3[], margin: number): Vec3[] {
  return corners.map((corner, at) => {
    const toward = (other: Vec3): Vec3 => times(subtract(other, corner), 1 / distance(other, corner));
    const [back, on] = [toward(corners.at(at - 1)!), toward(corners[(at + 1) % corners.length]!)];
    const sine = (distance(back, on) * distance(back, times(on, -1))) / 2;
    return add(corner, times(add(back, on), margin / sine));
  });
}

function addPanel(shop: Workshop, paint: Paint, corners: Vec3[], glazed: boolean): void {
  if (!glazed) return shop.face(paint, corners);
  const [seal, pane] = [inset(corners, 1.3), inset(corners, 2.1)];
  shop.band(paint, corners, seal);
  shop.band(TRIM, seal, pane);
  shop.part("Windows", () => shop.face(GLASS, pane));
}

/** The pillars, the windows and the roof. */
export function addCabin(shop: Workshop, chassis: Chassis, { roof, roofPaint, lean, pillars, glazed }: Cabin): void {
  const { paint, belt, halfWidth } = chassis;
  const eaves = { y: halfWidth - SHOULDER - lean, z: roof - ROOF_DEPTH };
  const posts = pillars.map(([foot, head]): { foot: Vec3; head: Vec3 } => ({
    foot: [foot, halfWidth - SHOULDER, belt],
    head: [head, eaves.y, eaves.z],
  }));
  shop.bothSides(() => {
    for (const [at, back] of posts.slice(1).entries()) {
      addPanel(shop, paint, [posts[at]!.foot, back.foot, back.head, posts[at]!.head], glazed[at]!);
    }
  });
  const [first, last] = [posts[0]!, posts.at(-1)!];
  addPanel(shop, paint, [mirrored(first.foot), first.foot, first.head, mirrored(first.head)], true);
  addPanel(shop, paint, [last.foot, mirrored(last.foot), mirrored(last.head), last.head], glazed.at(-1)!);

  const ring = (back: number, front: number, y: number, z: number): Vec3[] => [
    [front, y, z],
    [back, y, z],
    [back, -y, z],
    [front, -y, z],
  ];
  const layer = (ends: number, sides: number, z: number): Vec3[] =>
    ring(last.head[0] + ends, first.head[0] - ends, eaves.y - sides, z);
  const [edge, curve, top] = [layer(0, 0, eaves.z), layer(1.5, 1.2, roof - 1.1), layer(4, 4, roof)];
  // Most views look down on a vehicle, and without a skylight the roof would hide who is in it.
  const skylight = ring(chassis.seat[0] - SKYLIGHT_BEHIND_SEAT, first.head[0] - 5, eaves.y - 5, roof);
  shop.part("Roof", () => {
    shop.band(roofPaint, edge, curve);
    shop.band(roofPaint, curve, top);
    shop.band(roofPaint, top, skylight);
    shop.band(TRIM, skylight, inset(skylight, 0.8));
    shop.face(GLASS, inset(skylight, 0.8));
  });
}
