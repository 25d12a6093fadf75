import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_ROW_CHARACTERS, MAX_SHEET_BYTES, MAX_SHEET_ROWS } from "./limits";
import { readSheet } from "./read-sheet";
import { BYTE_ORDER_MARK, writeRows } from "./write-sheet";

const CLEAN = "Vehicle,Character,Level,Reason\nTAXI-12,Zoë,Drive,Night shift\nVAN-3,ada,Use,\n";
const read = (file, options) => readSheet("grants", Buffer.from(file), options);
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
  ["too many columns", `Vehicle,Character,Level${",x".repeat(200)}`, 1, /at most 200 columns/],
  ["too many bytes", Buffer.alloc(MAX_SHEET_BYTES + 1), null, /at most 32 MB/],
])("a sheet with %s is refused with its cause", (_, file, row, cause) => {
  expect(read(file).errors).toEqual([{ row, column: null, message: expect.stringMatching(cause) }]);
});

test("a named encoding is read, unless a byte order mark says otherwise", () => {
  const western = Buffer.from("Vehicle,Character,Level\nA,Zo\xEB \x93\x80\x94,Use", "latin1");
  expect(read(western, { encoding: "windows-1252" }).rows[0].cells.character).toBe("Zoë “€”");
  expect(read(BYTE_ORDER_MARK + CLEAN, { encoding: "windows-1252" }).rows[0].cells.character).toBe("Zoë");
  expect(read(western).errors[0].message).toContain("windows-1252");
  expect(read(western, { encoding: "ansi" }).errors[0].message).toContain("“ansi” is not an encoding");
});

describe("a column that is not used", () => {
  const sheet = (title, cell) => `Vehicle,Character,Level,${title}\nA,b,Use,${cell}`;

  test.each([
    ["Gültig bis", "23.05.2031"],
    ["Duration", "a week"],
    ["Expires,Good through", ",2031-05-23"],
    [",Reason", "2031-05-23,"],
  ])("stops the import if it may hold the ends: %s", (title, cell) => {
    expect(read(sheet(title, cell)).errors).toMatchObject([{ row: 1, message: expect.stringContaining("permanent") }]);
  });

  test.each([
    ["Colour", "red"],
    ["Expires,Signed on", "2031-05-23,2030-01-01"],
  ])("is only noted if it cannot: %s", (title, cell) => {
    expect(read(sheet(title, cell))).toMatchObject({ errors: [], notes: [expect.stringContaining("is not used")] });
  });

  test("can be read as another, or left out", () => {
    const as = (title, readAs) => read(sheet("Bis", "2031-05-23"), { columns: [{ title, readAs }] });
    expect(as("bis", "Expires")).toMatchObject({ errors: [], rows: [{ cells: { expires: "2031-05-23" } }] });
    expect(as("Bis", "")).toMatchObject({ errors: [], notes: ["The column “Bis” is not used."] });
    expect(as("Bsi", "").errors[0].message).toContain("no column titled “Bsi”");
    expect(as("Bis", "Owner").errors[0].message).toContain("no Owner column");
  });

  test("is not “Valid until”, which is the end", () => {
    expect(read(sheet("Valid until", "2031-05-23")).rows[0].cells.expires).toBe("2031-05-23");
  });
});

test.each([
  ["vehicles", "Id,Name", "characters"],
  ["vehicles", "Id,Name,Steam ID", "characters"],
  ["vehicles", "Vehicle,Character,Level", "grants"],
  ["characters", "Id,Plate,Model,Owner", "vehicles"],
  ["characters", "Id,Vehicle,Character,Level", "grants"],
  ["grants", "Id,Plate,Model,Owner", "vehicles"],
])("as %s, the titles %s are refused as those of %s", (kind, titles, actual) => {
  const { rows, errors } = readSheet(kind, Buffer.from(`${titles}\na,b`));
  expect([rows, errors[0].message]).toEqual([[], expect.stringContaining(`a sheet of ${actual}, not of ${kind}`)]);
});

test("what a spreadsheet would rewrite is guarded, and ordinary ids and plates are not", () => {
  for (const text of ["76561198000000009", "007", "12E3", "1.50", "3-4", "MAR-12", "Okt 3", "12:30", "5 PM", "true"])
    expect(writeRows([[text]])).toBe(`'${text}\r\n`);
  for (const text of ["42", "TAXI-12", "P-12", "maria-2", "May", "'quoted", "2031-05-23T21:59:59.999Z"])
    expect(writeRows([[text]])).toBe(`${text}\r\n`);
});

test("what a spreadsheet would run is written as text", () => {
  expect(writeRows([["=1+1", "+1", "-1", "@a", "plain", -1]])).toBe("'=1+1,'+1,'-1,'@a,plain,-1\r\n");
});

test("whatever is written reads back unchanged", () => {
  const cell = fc
    .string({ unit: fc.constantFrom(..."aé\uFFFD01E.=+-@'\",;|\t\n 😀"), minLength: 1 })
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
