import fc from "fast-check";
import { expect, test } from "vitest";
import type { Offsets } from "@/lib/vehicle/offsets";
import { readPrefab } from "./read-prefab";
import { parsePrefab } from "./syntax";
import { prefabText, vehicle } from "./testing";
import { writePrefab } from "./write-prefab";

const writeBytes = (bytes: Buffer, offsets: Partial<Offsets>) =>
  Buffer.from(writePrefab(parsePrefab(bytes), offsets)[0]?.bytes ?? bytes);
const write = (text: string, offsets: Partial<Offsets>) => writeBytes(Buffer.from(text), offsets).toString();
const around = (component: string) => `{"RootObject":{"Components":[${component}]}}`;
const EXIT = { exitOffset: [1, -2.5, 3] } as const;

test("only the text of a changed value is replaced", () => {
  const text = `\uFEFF// "ExitOffset": "0,64,0" 🚗\n${prefabText()}`.replaceAll("\n", "\r\n");
  expect(write(text, EXIT)).toBe(text.replace('"0,64,0",', '"1,-2.5,3",'));
});

test("bytes that are not UTF-8 are kept too", () => {
  const saved = (text: string) => Buffer.from(text, "latin1");
  expect(writeBytes(saved(prefabText()), EXIT)).toEqual(saved(prefabText().replace("0,64,0", "1,-2.5,3")));
});

test("a value that the engine would hold as the same number keeps its spelling", () => {
  const text = prefabText({ Components: [vehicle({ ExitOffset: "[-0; 0.100000001; -6.28760745E-07]" })] });
  expect(write(text, { exitOffset: [0, 0.1, -6.28760745e-7] })).toBe(text);
});

test.each([
  ["an array stays an array", "[1.0, 7, 3e0]", "[1.0, -2.5, 3e0]"],
  ["a malformed value is mended", '"1,2"', '"1,-2.5,3"'],
  ["a value in round brackets is mended, though its numbers are the same", '"(1, -2.5, 3)"', '"1,-2.5,3"'],
  ["a null is filled", "null", '"1,-2.5,3"'],
])("%s", (_, before, after) => {
  const holding = (value: string) => around(`{"__type":"VehicleComponent","EXITOFFSET":${value}}`);
  expect(write(holding(before), EXIT)).toBe(holding(after));
});

test.each([
  ["minified", '{"__type":"VehicleComponent"}', '{"__type":"VehicleComponent","ExitOffset":"1,-2.5,3"}'],
  ["on one line", '{ "__type": "VehicleComponent" }', '{ "__type": "VehicleComponent", "ExitOffset": "1,-2.5,3" }'],
  [
    "with tabs and Windows line ends",
    '{\r\n\t\t"__type" : "VehicleComponent"\r\n\t}',
    '{\r\n\t\t"__type" : "VehicleComponent",\r\n\t\t"ExitOffset" : "1,-2.5,3"\r\n\t}',
  ],
  [
    "ended by a comment",
    '{\n  "__type": "VehicleComponent" // voilà\n}',
    '{\n  "__type": "VehicleComponent", // voilà\n  "ExitOffset": "1,-2.5,3"\n}',
  ],
  [
    "in camel case",
    '{"__type":"VehicleComponent","driverSeatOffset":"0,0,0"}',
    '{"__type":"VehicleComponent","driverSeatOffset":"0,0,0","exitOffset":"1,-2.5,3"}',
  ],
])("a missing property is added in the style of a file that is %s", (_, before, after) => {
  expect(write(around(before), EXIT)).toBe(around(after));
});

test("with no component or several, or a number that is none, it says so", () => {
  expect(() => write(prefabText({ Components: [] }), EXIT)).toThrow("no VehicleComponent. Nothing was changed.");
  expect(() => write(prefabText({ Children: [{ Components: [vehicle()] }] }), EXIT)).toThrow("2 VehicleComponents");
  expect(() => write(prefabText(), { exitOffset: [0, NaN, 0] })).toThrow("ExitOffset cannot be written");
});

test("whatever the file's style, what is written is read back, and writing that again changes nothing", () => {
  const number = fc.integer({ min: -1e8, max: 1e8 }).map((thousandths) => thousandths / 1000);
  const vector = fc.tuple(number, number, number);
  fc.assert(
    fc.property(
      fc.record({ driverSeatOffset: vector, passengerSeatOffset: vector, exitOffset: vector }),
      fc.subarray(["DriverSeatOffset", "PassengerSeatOffset", "ExitOffset"]),
      fc.string({ unit: "grapheme" }),
      fc.constantFrom("\n", "\r\n", "\r", "", " // é\n", "/* } */"),
      fc.constantFrom("", "\uFEFF"),
      (offsets, missing, Name, lineEnd, mark) => {
        const component = vehicle(Object.fromEntries(missing.map((name) => [name, undefined])));
        const text = mark + prefabText({ Name, Components: [component] }).replaceAll("\n", lineEnd);
        const written = write(text, offsets);
        expect(readPrefab(parsePrefab(Buffer.from(written)))).toMatchObject({ name: Name, offsets });
        expect(write(written, offsets)).toBe(written);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
