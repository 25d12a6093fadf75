import type { Paint } from "@/lib/formats/model/scene";
import type { Vec3 } from "@/lib/space/vector";
import type { Chassis } from "./chassis";
import { CHROME, TRIM, TYRE } from "./paints";
import type { Workshop } from "./workshop";

/** A multiple of four, so that a corner of the tyre touches the ground. */
const FACETS = 20;
const TYRE_WIDTH = 9.5;

function addWheel(shop: Workshop, { wheelRadius, halfWidth }: Chassis, axle: number, rim: Paint): void {
  const ring = (share: number, depth: number): Vec3[] =>
    Array.from({ length: FACETS }, (_, facet) => {
      const angle = (2 * Math.PI * facet) / FACETS;
      const radius = share * wheelRadius;
      return [axle + radius * Math.sin(angle), halfWidth + 0.3 - depth, wheelRadius + radius * Math.cos(angle)];
    });
  const turned = (paint: Paint, ...rings: Vec3[][]): void =>
    rings.slice(1).forEach((to, at) => shop.band(paint, rings[at]!, to));

  const [lip, dish, hub] = [ring(0.66, 0.3), ring(0.57, 1), ring(0.24, 0.2)];
  shop.face(TYRE, ring(0.9, TYRE_WIDTH).reverse());
  turned(TYRE, ring(0.9, TYRE_WIDTH), ring(1, TYRE_WIDTH - 1.3), ring(1, 1.3), ring(0.9, 0), lip);
  turned(rim, lip, ring(0.6, 0.1), dish);
  for (let facet = 0; facet < FACETS; facet++) {
    const next = (facet + 1) % FACETS;
    shop.face(facet % 4 < 2 ? rim : TRIM, [dish[facet]!, dish[next]!, hub[next]!, hub[facet]!]);
  }
  turned(rim, hub, ring(0.14, -0.3));
  shop.face(CHROME, ring(0.14, -0.3));
}

export function addWheels(shop: Workshop, chassis: Chassis, rim: Paint = CHROME): void {
  shop.part("Wheels", () => shop.bothSides(() => chassis.axles.forEach((axle) => addWheel(shop, chassis, axle, rim))));
}
