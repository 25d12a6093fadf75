import fc from "fast-check";
import { expect, test } from "vitest";
import { LAYOUT } from "@/lib/layout/testing";
import { csharpVector, engineVector, offsetsAsCSharp, offsetsAsEngineText, parseVector } from "./vector-text";

test.each([
  "10,-16.5,0",
  " 10 -16.5 -0 ",
  "10\t-16.5\t0\r\n",
  "[10; -16.5; 0]",
  "1E+01,-1.65e1,.0",
  "“10, −16.5, 0”",
  '"ExitOffset": "10,-16.5,0",',
  "ExitOffset = new Vector3( 10f, -16.5f, 0f );",
  "new(10, -16.5f, 0)",
])("%j is pasted as a vector", (text) => expect(parseVector(text)).toEqual({ vector: [10, -16.5, 0] }));

test.each([
  ["", "this has 0"],
  ["10,16", "this has 2"],
  ["10,5; 16; 4", "decimals with a point"],
  ["10,sixteen,4", '"sixteen" is not a number'],
  ["0x10,0,0", '"0x10" is not a number'],
  ["1e7,0,0", "within 1,000,000 inches"],
  ["1".repeat(301), "too long"],
])("%j is refused: %s", (text, cause) =>
  expect(parseVector(text)).toEqual({ problem: expect.stringContaining(cause) }),
);

test("any vector that the engine can hold survives being written and read, as a string and as C#", () => {
  const single = fc.float({ min: -1e6, max: 1e6, noNaN: true }).map((value) => value + 0);
  fc.assert(
    fc.property(fc.tuple(single, single, single), fc.constantFrom(engineVector, csharpVector), (vector, write) => {
      const parsed = parseVector(write(vector));
      expect("vector" in parsed && parsed.vector.map(Math.fround)).toEqual(vector);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a layout is copied as lines of a prefab or of C#", () => {
  expect(JSON.parse(`{${offsetsAsEngineText(LAYOUT)}}`)).toEqual({
    DriverSeatOffset: "10,16,4",
    PassengerSeatOffset: "10,-16,4",
    ExitOffset: "0,56,0",
  });
  expect(offsetsAsCSharp(LAYOUT).split("\n")[1]).toBe("PassengerSeatOffset = new Vector3( 10f, -16f, 4f );");
});
