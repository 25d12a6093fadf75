import { expect, test } from "vitest";
import { isWithin, MAX_SELECTED, withIds } from "./selection";

test.each([
  [{ search: "ada", status: "active" }, { status: "active" }, true],
  [{ search: "Émile taxi-1" }, { search: "TAXI emile" }, true],
  [{ level: "Use" }, { level: undefined }, true],
  [{ search: "tax" }, { search: "taxi" }, false],
  [{}, { search: "taxi" }, false],
  [{ status: "expired" }, { status: "active" }, false],
])("%o finds only rows of %o: %s", (inner, outer, expected) => {
  expect(isWithin(inner, outer)).toBe(expected);
});

test("a tick past the limit pushes out no earlier one", () => {
  const full = Array.from({ length: MAX_SELECTED }, (_, index) => String(index));
  expect(withIds(full, ["more"], true)).toEqual(full);
  expect(withIds(["a", "b"], ["b", "c"], false)).toEqual(["a"]);
});
