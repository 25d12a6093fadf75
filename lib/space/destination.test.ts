import fc from "fast-check";
import { expect, test } from "vitest";
import { checkDestination } from "./destination";
import { nearestDestination } from "./nearest-destination";
import { PLAYER } from "./player";
import { Scene } from "./scene";
import { hullAt, obstacleSolid, type Obstacle } from "./solid";
import type { Vec3 } from "./vector";

const sceneOf = (...obstacles: Obstacle[]) => new Scene(obstacles.map((box, id) => obstacleSolid(`${id}`, box)));
const wallFrom = (y: number, thickness = 2): Obstacle => ({
  center: [0, y + thickness / 2, 100],
  size: [400, thickness, 200],
});
const SEATED = { from: { vehicle: "car", chest: [0, -100, 48] } } as const;

function verdict(scene: Scene, point: Vec3, traveller = {}) {
  const result = checkDestination(scene, point, traveller);
  return result.valid ? "valid" : result.reason;
}

test.each([
  [-18.1, "no-ground"],
  [-18, "valid"],
  [64, "valid"],
  [64.1, "no-ground"],
])("a point %d above the plane is %s", (z, expected) => {
  expect(verdict(sceneOf(), [0, 0, z])).toBe(expected);
});

test("the highest surface within reach is the ground", () => {
  const kerb: Obstacle = { center: [0, 0, 6], size: [100, 100, 12] };
  expect(checkDestination(sceneOf(kerb), [0, 0, 0])).toEqual({ valid: true, standing: [0, 0, 12] });
});

test.each([
  [45, "valid"],
  [46, "no-ground"],
])("a slope of %d° is %s", (pitch, expected) => {
  expect(verdict(sceneOf({ center: [0, 0, 500], size: [400, 400, 2], angles: [pitch, 0, 0] }), [0, 0, 500])).toBe(
    expected,
  );
});

test("touching a wall, a ceiling or another pawn is not overlapping it", () => {
  const around = (gap: number) => [
    sceneOf(wallFrom(PLAYER.radius + gap)),
    sceneOf({ center: [0, 0, PLAYER.height + 1 + gap], size: [100, 100, 2] }),
    new Scene([hullAt("bo", [2 * PLAYER.radius + gap, 0, 0])]),
  ];
  expect(around(0).map((scene) => verdict(scene, [0, 0, 0]))).toEqual(["valid", "valid", "valid"]);
  expect(around(-0.01).map((scene) => verdict(scene, [0, 0, 0]))).toEqual(["blocked", "blocked", "blocked"]);
});

test("a hull wholly inside a solid is blocked", () => {
  expect(verdict(sceneOf(wallFrom(-200, 400)), [0, 0, 0])).toBe("blocked");
});

test("room behind a thin wall is no destination for someone seated before it", () => {
  const scene = sceneOf(wallFrom(-50, 0.1));
  expect([verdict(scene, [0, 0, 0]), verdict(scene, [0, 0, 0], SEATED)]).toEqual(["valid", "path-blocked"]);
});

const triple = (min: number, max: number) => fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
const clutter = fc.array(fc.record({ center: triple(-80, 80), size: triple(1, 200), angles: triple(-180, 180) }), {
  maxLength: 6,
});

test("a verdict does not depend on the order in which the scene was built", () => {
  fc.assert(
    fc.property(clutter, triple(-60, 60), (boxes, point) => {
      const solids = boxes.map((box, id) => obstacleSolid(`${id}`, box));
      expect(checkDestination(new Scene(solids.toReversed()), point, SEATED)).toEqual(
        checkDestination(new Scene(solids), point, SEATED),
      );
    }),
    { seed: 1 },
  );
});

test("in any clutter, the nearest destination is a valid one", () => {
  fc.assert(
    fc.property(clutter, triple(-60, 60), (boxes, point) => {
      const scene = sceneOf(...boxes);
      expect(verdict(scene, nearestDestination(scene, point, {})!)).toBe("valid");
    }),
    { seed: 1, numRuns: 50 },
  );
});
