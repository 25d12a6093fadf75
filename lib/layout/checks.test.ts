import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Box } from "@/lib/space/box";
import type { Vec3 } from "@/lib/space/vector";
import { checkLayout } from "./checks";
import { boxGeometry, type VehicleGeometry } from "./geometry";
import { headroom } from "./headroom";
import type { Offsets } from "@/lib/vehicle/offsets";
import { CAR, LAYOUT, meshOf } from "./testing";

const car = boxGeometry(CAR);
const faults = (changes: Partial<Offsets>, geometry: VehicleGeometry = car) =>
  checkLayout(geometry, { ...LAYOUT, ...changes }).filter(({ verdict }) => verdict !== "pass");

const FLOOR: Box = { center: [0, 0, 2], size: [180, 72, 4] };
const ROOF: Box = { center: [0, 0, 65], size: [80, 64, 2] };
const CUSHION: Box = { center: [10, 0, 18], size: [20, 60, 8] };

test("a sound layout passes every check", () => {
  expect(checkLayout(car, LAYOUT).map(({ verdict }) => verdict)).toEqual(Array(8).fill("pass"));
});

test.each<[Partial<Offsets>, string, string, number, Vec3]>([
  [{ exitOffset: [0, 40, 0] }, "exit-inside-body", "fail", 7.4, [0, 47.4, 0]],
  [{ exitOffset: [0, 56, 70] }, "exit-no-ground", "fail", 6, [0, 56, 0]],
  [{ exitOffset: [0, 56, -20] }, "exit-no-ground", "fail", 2, [0, 56, 0]],
  [{ exitOffset: [0, 150, 0] }, "exit-too-far", "fail", 20, [0, 129.9, 0]],
  [{ passengerSeatOffset: [10, 6, 4] }, "occupants-overlap", "fail", 12.64, [10, -6.69, 4]],
  [{ passengerSeatOffset: [10, -4, 4] }, "occupants-overlap", "warn", 2.64, [10, -6.69, 4]],
  [{ driverSeatOffset: [10, 16, 15] }, "head-through-roof", "warn", 5, [10, 16, 10]],
  [{ driverSeatOffset: [10, 46, 4] }, "seat-outside-body", "fail", 10, [10, 27, 4]],
  [{ driverSeatOffset: [10, 30, 4] }, "seat-outside-body", "warn", 3, [10, 27, 4]],
])("%j is %s (%s) by %d, and is mended at %j", (changes, code, verdict, amount, fix) => {
  const found = faults(changes);
  expect(found).toMatchObject([{ code, verdict, amount, fix }]);
  expect(found[0]!.message).toContain(`${Number(amount.toFixed(1))} in`);
  expect(found[0]!.marks).not.toEqual([]);
});

test("the limits themselves pass", () => {
  const exits: Vec3[] = [
    [0, 47.32, 0],
    [0, 130, 0],
    [0, 56, 64],
    [0, 56, -18],
  ];
  expect(exits.flatMap((exitOffset) => faults({ exitOffset }))).toEqual([]);
});

test("the ground is under the wheels, wherever the origin is", () => {
  const centred = boxGeometry({ boxes: [{ center: [0, 0, 0], size: [180, 72, 70] }] });
  expect(faults({ exitOffset: [0, 56, 30] }, centred)).toContainEqual(
    expect.objectContaining({ code: "exit-no-ground", amount: 1 }),
  );
});

test("an exit deep inside a closed mesh, where it touches no triangle, is inside the body", () => {
  const van = meshOf({ shell: { center: [0, 0, 50], size: [200, 80, 100] } });
  expect(faults({ exitOffset: [0, 0, 5] }, van)).toMatchObject([{ code: "exit-inside-body", verdict: "fail" }]);
});

test("a vehicle that is wider than a player's reach is told that no exit can pass", () => {
  const barge = boxGeometry({ boxes: [{ center: [0, 0, 50], size: [400, 300, 100] }] });
  expect(faults({ exitOffset: [0, 170, 0] }, barge)).toMatchObject([
    { code: "exit-too-far", fix: null, message: expect.stringContaining("No clear spot is near enough") },
  ]);
});

describe("headroom", () => {
  test("is measured to the inside of the roof, and not to a light bar on it", () => {
    const police = meshOf({ FLOOR, ROOF, bar: { center: [10, 0, 70], size: [12, 50, 8] } });
    expect(headroom(police, [10, 16, 2])).toBeCloseTo(2);
  });

  test("only gets worse as a seat rises through the roof", () => {
    const saloon = meshOf({ FLOOR, ROOF, CUSHION });
    const heights = [20, 40, 50, 70];
    expect(heights.map((z) => headroom(saloon, [10, 16, z]))).toEqual([-14, -34, -44, -64]);
    expect(heights.map((z) => headroom(car, [10, 16, z]))).toEqual([-10, -30, -40, -60]);
  });

  test("is not wanted on a saddle, or on a high seat with a backrest", () => {
    expect(headroom(meshOf({ FLOOR, CUSHION }), [10, 16, 4])).toBeNull();
    const tractor = meshOf({
      base: { center: [0, 0, 25], size: [120, 60, 50] },
      backrest: { center: [-2, 0, 60], size: [5, 50, 20] },
    });
    expect(headroom(tractor, [10, 16, 32])).toBeNull();
  });
});

test.each([
  ["a box", car],
  ["a mesh", meshOf({ FLOOR, ROOF, CUSHION, bonnet: { center: [65, 0, 20], size: [50, 72, 40] } })],
])("on %s, every fix mends its check, and a check that assumes a figure only warns", (_, geometry) => {
  const within = (most: number) => fc.integer({ min: -most * 10, max: most * 10 }).map((tenths) => tenths / 10);
  const point = fc.tuple(within(150), within(90), within(90));
  fc.assert(
    fc.property(fc.record({ driverSeatOffset: point, passengerSeatOffset: point, exitOffset: point }), (offsets) => {
      for (const { id, offset, fix, verdict, message, amount } of faults(offsets, geometry)) {
        expect(amount).toBeGreaterThan(0);
        expect(verdict).toBe(message.includes("assum") ? "warn" : "fail");
        expect(faults({ ...offsets, [offset]: fix }, geometry).map((check) => check.id)).not.toContain(id);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
