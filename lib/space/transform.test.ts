import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";
import { pointToLocal, pointToWorld, rotationFromQuaternion, transformOf } from "./transform";
import { cosDegrees, sinDegrees } from "./trigonometry";
import { distance } from "./vector";

test.skipIf(sharedIsMissing)("points go where the worked values put them, by angles and by quaternion", () => {
  const { vectors, tolerance } = JSON.parse(readFileSync(sharedPath("samples/point-to-world.json"), "utf8"));
  expect(vectors.length).toBeGreaterThan(0);
  for (const { name, position, angles, quaternion, scale, local, world } of vectors) {
    const byAngles = transformOf(position, [angles.pitch, angles.yaw, angles.roll], scale);
    for (const transform of [byAngles, { ...byAngles, rotation: rotationFromQuaternion(quaternion) }]) {
      expect(distance(pointToWorld(transform, local), world), name).toBeLessThan(tolerance);
    }
  }
});

test("a point comes back from the world to where it was", () => {
  const triple = (min: number, max: number) =>
    fc.array(fc.double({ min, max, noNaN: true }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(
      triple(-1e4, 1e4),
      triple(-720, 720),
      triple(0.1, 10),
      triple(-200, 200),
      (position, angles, scale, local) => {
        const transform = transformOf(position, angles, scale);
        expect(distance(pointToLocal(transform, pointToWorld(transform, local)), local)).toBeLessThan(1e-6);
      },
    ),
    { seed: 1 },
  );
});

test("sine and cosine agree with the platform's, and are exact at right angles", () => {
  for (let degrees = -720; degrees <= 720; degrees += 7.3) {
    expect(sinDegrees(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 13);
    expect(cosDegrees(degrees)).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 13);
  }
  expect([90, 180, 270].map((degrees) => cosDegrees(degrees) + 0)).toEqual([0, -1, 0]);
});
