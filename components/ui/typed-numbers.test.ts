import { expect, test } from "vitest";
import { readNumber, readVector } from "./typed-numbers";

test.each([
  [" 12.5 ", 12.5],
  ["12,5", 12.5],
  ["−3", -3],
  [".5", 0.5],
  ["1e2", 100],
])("%j is read as %d", (text, number) => {
  expect(readNumber(text)).toBe(number);
});

test.each(["", "abc", "1,000", "0x10", "1e999", "1 2"])("%j is not a number", (text) => {
  expect(readNumber(text)).toBeUndefined();
});

test.each(['"1,-2,3.5"', "[1, -2, 3.5]", "1 -2 3.5"])("%j is a vector", (text) => {
  expect(readVector(text)).toEqual([1, -2, 3.5]);
});

test.each(["1,2", "1,2,3,4", "1,b,3"])("%j is not a vector", (text) => {
  expect(readVector(text)).toBeUndefined();
});
