import { expect, test } from "vitest";
import { calibratePoint } from "@/lib/layout/calibrate";
import { AXES, UNCALIBRATED } from "@/lib/layout/calibration";
import { boxGeometry } from "@/lib/layout/geometry";
import { offsetsAsCSharp, offsetsAsEngineText } from "@/lib/vehicle/vector-text";
import { rounded } from "@/lib/space/vector";
import { quarterTurned, withUp } from "./axes";
import { nudged, readPasted, snapped } from "./moves";
import { pointOnSurface } from "./surface-pick";

test("only an axis that moved is snapped", () => {
  expect(snapped([0.37, 0.37, 0.37], [5.3, 0.37, -0.2], 2)).toEqual([6, 0.37, 0]);
  expect(snapped([0, 0, 0], [5.337, 0, 0], 0)).toEqual([5.3, 0, 0]);
});

test("a nudge is an inch or a step of the grid, and a fine one leaves the grid", () => {
  expect(nudged([0.25, 0, 0], [1, 0, 0], 0, 1)).toEqual([1.25, 0, 0]);
  expect(nudged([0.25, 0, 0], [1, 0, 0], 4, 1)).toEqual([4, 0, 0]);
  expect(nudged([4, 0, 0], [-1, 0, 0], 4, 0.1)).toEqual([3.6, 0, 0]);
});

test("what the page offers to copy can be pasted back", () => {
  const offsets = { driverSeatOffset: [10, 16, 12], passengerSeatOffset: [10, -16, 12], exitOffset: [-0.5, 60, 0] };
  expect(readPasted(offsetsAsEngineText(offsets), "exitOffset")).toEqual({ offsets });
  expect(readPasted(offsetsAsCSharp(offsets), "exitOffset")).toEqual({ offsets });
});

test.each([
  '"ExitOffset": "5,85,-25"',
  '  "ExitOffset": "5,85,-25",\r\n',
  "“ExitOffset”: “5,85,−25”",
  '{"Mass":1200,"ExitOffset":"5,85,-25","Locked":false}',
  '"exitOffset": [\n  5,\n  85,\n  -25\n]',
  "vehicle.ExitOffset = new Vector3( 5f, 85f, -25f ); // by the door",
  "[Property] public Vector3 ExitOffset { get; set; } = new( 5, 85, -25 );",
  `${'"Other": 1,\n'.repeat(200)}"ExitOffset": "5,85,-25"`,
])("a pasted value goes to the point that it names, whichever is selected (%#)", (text) => {
  expect(readPasted(text, "driverSeatOffset")).toEqual({ offsets: { exitOffset: [5, 85, -25] } });
});

test("a bare vector goes to the selected point, and what is malformed or ambiguous says so", () => {
  expect(readPasted("1,2,3\r\n", "exitOffset")).toEqual({ offsets: { exitOffset: [1, 2, 3] } });
  expect(readPasted("1,two,3", "exitOffset")).toEqual({ problem: '"two" is not a number.' });
  expect(readPasted('"ExitOffset": "1,2,3",\n"ExitOffset": "4,5,6"', "exitOffset").problem).toContain("two different");
});

test("turning a model keeps the origin at the same point of it", () => {
  const moved = { ...UNCALIBRATED, origin: [5, 7, 11] };
  for (const calibration of AXES.map((up) => withUp(moved, up)).flatMap((each) => [each, quarterTurned(each)])) {
    expect(calibration.up[1]).not.toBe(calibration.forward[1]);
    expect(rounded(calibratePoint(calibration, [5, 7, 11]))).toEqual([0, 0, 0]);
  }
  expect(quarterTurned(UNCALIBRATED).forward).toBe("+y");
  expect(quarterTurned(quarterTurned(UNCALIBRATED)).forward).toBe("-x");
});

const cushion = { center: [0, 0, 10], size: [100, 60, 20] };
const roof = { center: [0, 0, 61], size: [100, 60, 2] };
const click = (name, look) =>
  pointOnSurface(boxGeometry({ boxes: [cushion, roof] }), name, { origin: [4, 5, 200], direction: [0, 0, -1] }, look);

test("a click seats the pelvis on what is seen, so the feet are 18 inches lower", () => {
  expect(click("driverSeatOffset", {})).toEqual([4, 5, 44]);
  expect(click("driverSeatOffset", { seeThrough: true })).toEqual([4, 5, 2]);
  expect(click("driverSeatOffset", { cut: { axis: 2, at: 40 } })).toEqual([4, 5, 2]);
});

test("a click stands the exit on what is seen, or on the ground", () => {
  expect(click("exitOffset", {})).toEqual([4, 5, 62]);
  expect(click("exitOffset", { seeThrough: true })).toEqual([4, 5, 0]);
});
