import fc from "fast-check";
import { expect, test } from "vitest";
import { boundsOfBox, nearestPointIn } from "@/lib/space/box";
import { bodySchema } from "@/lib/space/schemas";
import { distance, type Vec3 } from "@/lib/space/vector";
import { UNCALIBRATED } from "./calibration";
import { fitBody } from "./fit-body";
import { boxGeometry, openGeometry, pickSurface, prepareGeometry, topAt } from "./geometry";
import { mirrorSeat, seatOnSurface } from "./occupant";
import { CAR, meshOf, shapeOf } from "./testing";

test("a body follows the steps of its mesh", () => {
  const { body } = meshOf({
    base: { center: [0, 0, 20], size: [180, 72, 40] },
    cabin: { center: [0, 0, 55], size: [80, 72, 30] },
  });
  expect([70, 0, -70].map((x) => topAt(boxGeometry(body), x, 0))).toEqual([40, 70, 40]);
});

test("the body of any mesh is one that a scenario can hold, and covers every triangle", () => {
  const coordinates = fc.array(fc.integer({ min: -150, max: 150 }), { minLength: 9, maxLength: 9 });
  fc.assert(
    fc.property(fc.array(coordinates, { minLength: 1, maxLength: 6 }), (triangles) => {
      const parts = bodySchema.parse(fitBody(new Float32Array(triangles.flat()))).boxes.map(boundsOfBox);
      for (const values of triangles) {
        const middle = (axis: number) => (values[axis]! + values[axis + 3]! + values[axis + 6]!) / 3;
        const points = [0, 3, 6].map((at) => values.slice(at, at + 3) as unknown as Vec3);
        for (const point of [...points, [middle(0), middle(1), middle(2)] as const]) {
          expect(Math.min(...parts.map((part) => distance(nearestPointIn(part, point), point)))).toBeLessThan(0.01);
        }
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a box and its mesh are picked alike, also when the mesh has come from a worker", () => {
  const posted = structuredClone(prepareGeometry(shapeOf({ car: CAR.boxes[0]! }), UNCALIBRATED));
  for (const geometry of [boxGeometry(CAR), openGeometry(posted)]) {
    const { point, normal } = pickSurface(geometry, [10, 100, 20], [0, -1, 0])!;
    expect([...point, ...normal]).toEqual([10, 36, 20, 0, 1, 0].map((value) => expect.closeTo(value)));
    expect(pickSurface(geometry, [10, 100, 20], [0, 1, 0])).toBeNull();
  }
});

test("sitting on a surface puts the feet below it", () => expect(seatOnSurface([10, 16, 22])).toEqual([10, 16, 4]));

test("a seat is mirrored about the middle of the vehicle, which one wing mirror does not move", () => {
  const between = (right: number, left: number) => ({ bounds: { min: [0, right, 0], max: [1, left, 1] } }) as const;
  expect(mirrorSeat(between(-36, 40), [10, 16, 4])).toEqual([10, -16, 4]);
  expect(mirrorSeat(between(0, 72), [10, 52, 4])).toEqual([10, 20, 4]);
});
