import { expect, test } from "vitest";
import { readPrefab } from "@/lib/formats/prefab/read-prefab";
import { collider, prefabBytes, vehicle } from "@/lib/formats/prefab/testing";
import { UNCALIBRATED } from "./calibration";
import { checkPrefab, type CalibratedShape } from "./check-prefab";
import { shapeOf } from "./testing";

const check = (root: Record<string, unknown>, model?: CalibratedShape) =>
  checkPrefab(readPrefab(prefabBytes(root)), model);
const failures = (...given: Parameters<typeof check>) =>
  check(...given).checks.filter(({ verdict }) => verdict === "fail");

test("parking trials that fail do not fail the prefab", () => {
  const { verdict, trials } = check({});
  expect(verdict).toBe("pass");
  expect(trials.map((trial) => trial.verdict)).toContain("fail");
});

test("the root's scale moves the exit but not a player's reach, and the fix is a value for the file", () => {
  expect(failures({ Scale: "2.5,2.5,2.5" })).toMatchObject([{ code: "exit-too-far", amount: 30, fix: [0, 51.96, 0] }]);
});

test("offsets of a component on a child are in that child's space", () => {
  const holder = { Position: "0,-20,0", Components: [vehicle()] };
  expect(failures({ Components: [collider()], Children: [holder] })).toMatchObject([
    { code: "exit-inside-body", fix: [0, 67.4, 0] },
  ]);
});

test("a model takes the place of the colliders", () => {
  const shape = shapeOf({ wide: { center: [0, 0, 35], size: [180, 120, 70] } });
  expect(failures({}, { shape, calibration: UNCALIBRATED })).toMatchObject([{ code: "exit-inside-body" }]);
});

test.each([
  [{ Components: [vehicle()] }, "no box collider"],
  [{ Components: [collider(), vehicle({ ExitOffset: undefined })] }, "does not set ExitOffset"],
  [{ Scale: "1,0,1" }, "scaled by zero"],
])("what cannot be checked is never passed", (root, cause) => expect(() => check(root)).toThrow(cause));
