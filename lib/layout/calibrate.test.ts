import { Matrix4, Vector3 } from "three";
import { expect, test } from "vitest";
import { METRES_PER_INCH } from "@/lib/formats/model/shape";
import { rounded, type Vec3 } from "@/lib/space/vector";
import { sizeOf } from "@/lib/space/box";
import {
  calibratedBounds,
  calibratedTriangles,
  calibratePoint,
  guessCalibration,
  shapeMatrix,
  sizeWarning,
  withLength,
  withOriginOnGround,
} from "./calibrate";
import { AXES, UNCALIBRATED } from "./calibration";
import { prepareGeometry } from "./geometry";
import { shapeOf } from "./testing";

const block = (size: Vec3, center: Vec3 = [0, 0, 0]) => shapeOf({ block: { center, size } });

test("in all 24 orientations the viewport's matrix agrees with the checks, and mirrors nothing", () => {
  const shape = block([4, 6, 8], [1, 2, 3]);
  const [x, y, z] = shape.parts[0]!.triangles as unknown as Vec3;
  const orientations = AXES.flatMap((up) => AXES.flatMap((forward) => (up[1] === forward[1] ? [] : { up, forward })));
  expect(orientations).toHaveLength(24);
  for (const orientation of orientations) {
    const calibration = { ...UNCALIBRATED, ...orientation, scale: 2, origin: [5, 6, 7] as const };
    const matrix = new Matrix4().fromArray(shapeMatrix(calibration));
    const drawn = rounded(new Vector3(y, z, x).multiplyScalar(METRES_PER_INCH).applyMatrix4(matrix).toArray());
    expect(rounded(calibratePoint(calibration, [x, y, z]))).toEqual(drawn);
    expect(Array.from(calibratedTriangles(shape, calibration).subarray(0, 3), (value) => value + 0)).toEqual(drawn);
    expect(matrix.determinant()).toBeGreaterThan(0);
  }
});

test.each<[string, Vec3, object]>([
  ["a car at true scale", [180, 72, 60], {}],
  ["a toy", [36, 16, 16], {}],
  ["a car lying across its axes", [72, 180, 60], { forward: "+y" }],
  ["a car drawn with Z up", [60, 72, 180], { up: "+x", forward: "-z" }],
  ["a car drawn in centimetres", [18_000, 7200, 6000], { scale: 0.01 }],
  ["a car drawn in inches", [7087, 2835, 2362], { scale: 0.0254 }],
])("the first guess at %s keeps the origin", (_, size, changes) => {
  expect(guessCalibration(block(size, [30, 40, 50]))).toEqual({ ...UNCALIBRATED, ...changes });
});

test("a true length scales the model about the origin that the designer chose", () => {
  const shape = block([40, 16, 12], [5, 1, 20]);
  const grounded = withOriginOnGround(shape, UNCALIBRATED);
  expect(calibratedBounds(shape, withLength(shape, grounded, 200))).toEqual({
    min: [-100, -40, 0],
    max: [100, 40, 60],
  });
});

test("collision meshes start hidden and count for nothing, unless they are all there is", () => {
  const helper = { ...block([500, 500, 500]).parts[0]!, name: "hull", helper: true };
  const shape = { parts: [...block([180, 72, 60]).parts, helper], markers: [] };
  expect(sizeOf(prepareGeometry(shape, guessCalibration(shape)).bounds)).toEqual([180, 72, 60]);
  expect(guessCalibration({ ...shape, parts: [helper] }).hiddenParts).toEqual([]);
  expect(() => prepareGeometry(shape, { ...UNCALIBRATED, hiddenParts: ["block", "hull"] })).toThrow(
    "Show at least one",
  );
});

test.each<[Vec3, string]>([
  [[37, 16, 16], "very small"],
  [[1800, 720, 600], "longer than a bus"],
  [[72, 180, 60], "which axis is forward"],
  [[60, 72, 180], "which axis is up"],
  [[180, 72, 20], "too low"],
  [[400, 100, 200], "taller than a lorry"],
])("a size of %j is doubted: %s", (size, doubt) => expect(sizeWarning(size)).toContain(doubt));

test("a car and a bus are plausible", () => {
  expect([sizeWarning([180, 72, 56]), sizeWarning([480, 100, 125])]).toEqual([null, null]);
});
