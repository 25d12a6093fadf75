import fc from "fast-check";
import { expect, test } from "vitest";
import type { Vec3 } from "@/lib/space/vector";
import { checkLayout } from "./checks";
import { boxGeometry } from "./geometry";
import { markerKind } from "@/lib/vehicle/markers";
import { suggestLayout, type Hand } from "./suggest";
import { CAR, meshOf } from "./testing";

function fromMarkers(named: Record<string, Vec3>, hand: Hand = "left") {
  const markers = Object.entries(named).map(([name, offset]) => ({ name, offset, kind: markerKind(name)! }));
  const { offsets, sources } = suggestLayout(boxGeometry(CAR, markers), hand);
  return { offsets: Object.values(offsets), sources: Object.values(sources) };
}

const FOUR_DOORS = {
  seat_3: [-30, 16, 4],
  seat_4: [-30, -16, 4],
  seat_2: [10, -16, 4],
  seat_1: [10, 16, 4],
  entrance_3: [-30, 60, 0],
  entrance_2: [10, -60, 0],
  entrance_1: [10, 60, 0],
} as const;

test("of numbered markers, the front row and the driver's door are taken, for either hand", () => {
  const { seat_1, seat_2, entrance_1, entrance_2 } = FOUR_DOORS;
  expect(fromMarkers(FOUR_DOORS)).toEqual({ offsets: [seat_1, seat_2, entrance_1], sources: Array(3).fill("marker") });
  expect(fromMarkers(FOUR_DOORS, "right").offsets).toEqual([seat_2, seat_1, entrance_2]);
});

test("a marker that names the driver decides the side, and the rest comes from the shape", () => {
  const { offsets, sources } = fromMarkers({ DriverSeat: [10, -16, 4] });
  expect(offsets[1]).toEqual([10, 16, 4]);
  expect(offsets[2]![1]).toBeLessThan(-47);
  expect(sources).toEqual(["marker", "geometry", "geometry"]);
});

test("the passenger sits behind a lone seat in the middle", () => {
  expect(fromMarkers({ Seat: [10, 0, 4] }).offsets[1]).toEqual([-13, 0, 4]);
});

test("a marked exit that would trap a player is moved just clear", () => {
  const { offsets, sources } = fromMarkers({ Exit: [0, 40, 0] });
  expect([offsets[2], sources[2]]).toEqual([[0, 47.4, 0], "geometry"]);
});

test("a lorry's driver sits in the cab, and not in the taller load behind it", () => {
  const lorry = meshOf({
    bonnet: { center: [100, 0, 25], size: [40, 80, 50] },
    cab: { center: [55, 0, 42], size: [50, 80, 84] },
    load: { center: [-45, 0, 55], size: [150, 90, 110] },
  });
  const [x] = suggestLayout(lorry, "left").offsets.driverSeatOffset;
  expect(x).toBeGreaterThan(40);
  expect(x).toBeLessThan(75);
});

test("any box of a vehicle's size, with its origin anywhere near, is suggested a layout that passes every check", () => {
  const between = (min: number, max: number) => fc.integer({ min, max });
  fc.assert(
    fc.property(
      fc.record({
        center: fc.tuple(between(-40, 40), between(-20, 20), between(0, 50)),
        size: fc.tuple(between(120, 500), between(44, 110), between(64, 140)),
      }),
      fc.constantFrom<Hand>("left", "right"),
      (box, hand) => {
        const geometry = boxGeometry({ boxes: [box] });
        const checks = checkLayout(geometry, suggestLayout(geometry, hand).offsets);
        expect(checks.filter(({ verdict }) => verdict !== "pass")).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test.each([
  ["Seat1", "seat"],
  ["driver_seat.001", "seat"],
  ["Passenger Exit", "exit"],
  ["EntryPoint", "exit"],
  ["Seatbelt", null],
  ["Driver camera", null],
  ["Position", null],
])("the name %s marks %s", (name, kind) => expect(markerKind(name)).toBe(kind));
