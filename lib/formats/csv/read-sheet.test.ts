import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_ROW_CHARACTERS, MAX_SHEET_BYTES, MAX_SHEET_ROWS } from "./limits";
import { readSheet } from "./read-sheet";
import { BYTE_ORDER_MARK, writeRows } from "./write-sheet";

const CLEAN = "Vehicle,Character,Level,Reason\nTAXI-12,Zoë,Drive,Night shift\nVAN-3,ada,Use,\n";
const read = (file) => readSheet("grants", Buffer.from(file));
const cellsOf = ({ rows }) => rows.map(({ cells }) => cells);

test.each([
  ["plain", CLEAN],
  ["semicolons", CLEAN.replaceAll(",", ";")],
  ["tabs", CLEAN.replaceAll(",", "\t")],
  ["a BOM and CRLF", BYTE_ORDER_MARK + CLEAN.replaceAll("\n", "\r\n")],
  ["UTF-16 with a BOM", Buffer.from(BYTE_ORDER_MARK + CLEAN, "utf16le")],
  ["stray spaces", CLEAN.replaceAll(",", " ,  ")],
  ["empty rows", CLEAN.replaceAll("\n", "\n,,,\n\n")],
  ["a title", `Vehicle keys, May\n\n${CLEAN}`],
  ["Excel's separator line", `sep=;\n${CLEAN.replaceAll(",", ";")}`],
  ["other titles in another order", "LEVEL,notes,plate,Player\nDrive,Night shift,TAXI-12,Zoë\nUse,,VAN-3,ada"],
])("a sheet saved with %s gives the same cells", (_, file) => {
  const sheet = read(file);
  expect(sheet.errors).toEqual([]);
  expect(cellsOf(sheet)).toEqual([
    { vehicle: "TAXI-12", character: "Zoë", level: "Drive", reason: "Night shift" },
    { vehicle: "VAN-3", character: "ada", level: "Use", reason: "" },
  ]);
});

test("rows have the numbers that a spreadsheet shows", () => {
  const { rows } = read('Keys\n\nVehicle,Character,Level,Reason\nA,b,Use,"two\nlines"\n\nC,d,Use,');
  expect(rows.map(({ row }) => row)).toEqual([4, 6]);
});

test.each([
  ["nothing in it", " \n", null, /empty/],
  ["a code page", Buffer.from(CLEAN, "latin1"), 2, /not UTF-8/],
  ["a workbook", "PK\x03\x04\0\0", null, /workbook/],
  ["a column missing", "Vehicle,Character\nA,b", 1, /no Level column/],
  ["a column twice", "Vehicle,Character,Level,level\n", 1, /Two columns/],
  ["an open quotation mark", `${CLEAN}A,"b,Use\n`, 4, /not closed/],
  ["an unquoted comma", `${CLEAN}A,b,Use,late,again\n`, 4, /“again” is under no column/],
  ["a note below it", `${CLEAN}Checked in May\n`, 4, /stands alone/],
  ["too long a row", `${CLEAN}A,b,Use,${"x".repeat(MAX_ROW_CHARACTERS + 1)}`, 4, /characters long/],
  ["too many rows", CLEAN + "A,b,Use\n".repeat(MAX_SHEET_ROWS), null, /at most 250,000 rows/],
  ["too many bytes", Buffer.alloc(MAX_SHEET_BYTES + 1), null, /at most 32 MB/],
])("a sheet with %s is refused with its cause", (_, file, row, cause) => {
  expect(read(file).errors).toEqual([{ row, column: null, message: expect.stringMatching(cause) }]);
});

test("what a spreadsheet would run is written as text", () => {
  expect(writeRows([["=1+1", "+1", "-1", "@a", "plain", -1]])).toBe("'=1+1,'+1,'-1,'@a,plain,-1\r\n");
});

test("whatever is written reads back unchanged", () => {
  const cell = fc
    .string({ unit: fc.constantFrom(..."aé=+-@'\",;|\t\n 😀"), minLength: 1 })
    .filter((text) => text === text.trim());
  fc.assert(
    fc.property(fc.array(fc.record({ id: cell, name: cell }), { maxLength: 5 }), (rows) => {
      const file = BYTE_ORDER_MARK + writeRows([["Id", "Name"], ...rows.map(({ id, name }) => [id, name])]);
      expect(cellsOf(readSheet("characters", Buffer.from(file)))).toEqual(rows);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a damaged sheet gives rows or errors, and never throws", () => {
  const damage = fc.tuple(fc.nat(CLEAN.length), fc.nat(4), fc.constantFrom(...'",;\t\r\n\0\uFEFF\uD800x', '""', '" '));
  fc.assert(
    fc.property(fc.array(damage, { maxLength: 8 }), (edits) => {
      const file = edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), CLEAN);
      const { rows, errors } = read(file);
      expect(rows.every(({ row }) => row > 1) && errors.every(({ message }) => message.endsWith("."))).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
