import { expect, test } from "vitest";
import { advanceProgress } from "./order";

/** Each report is [boot, sequence, seconds]. Gives those that were taken. */
function taken(...reports) {
  let progress;
  return reports.flatMap(([bootId, sequence, seconds = 0]) => {
    const next = advanceProgress(progress, { bootId, sequence }, seconds * 1000);
    progress = next ?? progress;
    return next ? [`${bootId}${sequence}`] : [];
  });
}

test("late and repeated reports are ignored, and gaps are not", () => {
  expect(taken(["a", 1], ["a", 3], ["a", 2], ["a", 3], ["a", 9])).toEqual(["a1", "a3", "a9"]);
});

test("a new boot id is a restart, after which the old boot's stragglers are ignored", () => {
  expect(taken(["a", 50], ["b", 0], ["a", 51], ["b", 1], ["a", 50, 60])).toEqual(["a50", "b0", "b1"]);
});

test("a straggler from an unseen boot cannot shut the real one out for good", () => {
  expect(taken(["b", 1], ["a", 99], ["b", 2, 1], ["b", 14, 7], ["b", 15, 7])).toEqual(["b1", "a99", "b14", "b15"]);
});
