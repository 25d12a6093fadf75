import { getBOMEncoding, legacyHookDecode, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { CsvError, parse, type Options } from "csv-parse/sync";
import type { ColumnName } from "./columns";
import { unguard } from "./guard";
import {
  columnCount,
  describeHeader,
  headerProblem,
  readHeader,
  unusedProblem,
  type ColumnChoice,
  type HeaderCell,
  type KnownBy,
} from "./header";
import {
  MAX_HEADER_ROW,
  MAX_ROW_CHARACTERS,
  MAX_SHEET_BYTES,
  MAX_SHEET_COLUMNS,
  MAX_SHEET_ROWS,
  type SheetKind,
} from "./limits";
import { isIntactLongNumber, roundingDoubt } from "./rounding";

export interface ReadOptions {
  /** A byte order mark outranks it. */
  encoding?: string;
  columns?: ColumnChoice[];
}

export interface SheetError {
  row: number | null;
  column: string | null;
  message: string;
}

/** A column that the sheet lacks is undefined, and an empty cell is "". */
export type Cells<Kind extends SheetKind> = Partial<Record<ColumnName<Kind>, string>>;

export interface SheetRow<Kind extends SheetKind> {
  /** As a spreadsheet numbers it. */
  row: number;
  cells: Cells<Kind>;
  /** For each cell that a spreadsheet may have rounded, a sentence that says so. */
  doubts?: Cells<Kind>;
}

export interface Sheet<Kind extends SheetKind> {
  rows: SheetRow<Kind>[];
  errors: SheetError[];
  notes: string[];
  columns: ColumnChoice[];
  knownBy: Partial<Record<ColumnName<Kind>, KnownBy>>;
}

interface Header {
  delimiter: string;
  row: number;
  cells: HeaderCell[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const AS_PEOPLE_SAVE_IT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  trim: true,
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: MAX_ROW_CHARACTERS,
};
const NOT_TEXT = "This is not a text file: it may be a workbook, or UTF-16. Save it as “CSV UTF-8”.";

/** Finds the header and gives the cells below it by column. What they mean is for the caller to check. */
export function readSheet<Kind extends SheetKind>(
  kind: Kind,
  bytes: Uint8Array,
  { encoding = "utf-8", columns: choices = [] }: ReadOptions = {},
): Sheet<Kind> {
  const sheet: Sheet<Kind> = { rows: [], errors: [], notes: [], columns: [], knownBy: {} };
  const refuse = (message: string, row: number | null = null): Sheet<Kind> => ({
    ...sheet,
    errors: [{ row, column: null, message }],
  });
  if (bytes.length > MAX_SHEET_BYTES)
    return refuse(`A sheet may be at most ${MAX_SHEET_BYTES / 2 ** 20} MB. Split it.`);

  const text = decode(bytes, getBOMEncoding(bytes) ?? encoding);
  if (typeof text !== "string") return refuse(text.message, text.row);
  if (!text.trim()) return refuse("This file is empty.");
  if (text.includes("\0")) return refuse(NOT_TEXT);

  const header = findHeader(kind, text, choices);
  if (header && header.cells.length > MAX_SHEET_COLUMNS)
    return refuse(`A sheet may have at most ${MAX_SHEET_COLUMNS} columns.`, header.row);
  sheet.columns = describeHeader(kind, header?.cells ?? []);
  const problem = headerProblem(kind, header?.cells ?? [], choices);
  if (!header || problem) return refuse(problem!, header?.row);
  const lastLine = header.row + MAX_SHEET_ROWS;
  if (text.trimEnd().split(/\r\n?|\n/, lastLine + 1).length > lastLine)
    return refuse(`A sheet may have at most ${MAX_SHEET_ROWS.toLocaleString("en")} rows. Split it.`);
  try {
    const records = parse(text.trimEnd(), { ...AS_PEOPLE_SAVE_IT, delimiter: header.delimiter, from: header.row + 1 });
    return byColumn(kind, header, records);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return refuse(
      error.code === "CSV_MAX_RECORD_SIZE"
        ? `This row is over ${MAX_ROW_CHARACTERS.toLocaleString("en")} characters long. A quotation mark may not be closed.`
        : "A quotation mark in this row is not closed, or has text after it.",
      Number(error.records) + 1,
    );
  }
}

function decode(bytes: Uint8Array, encoding: string): string | Omit<SheetError, "column"> {
  if ((normalizeEncoding(encoding) ?? "replacement") === "replacement")
    return { row: null, message: `“${encoding}” is not an encoding. Name one such as utf-8 or windows-1252.` };
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const garbled = legacyHookDecode(bytes, encoding);
    if (garbled.includes("\0")) return { row: null, message: NOT_TEXT };
    return {
      row: garbled.slice(0, garbled.indexOf("\uFFFD")).split(/\r\n?|\n/).length,
      message: `This file is not ${encoding.toUpperCase()}. Name its encoding, or save it as “CSV UTF-8”. Excel’s plain “CSV” is windows-1252 in Western Europe and the Americas.`,
    };
  }
}

/** The row and delimiter that name the most columns, so that a title above the header does not mislead. */
function findHeader(kind: SheetKind, text: string, choices: ColumnChoice[]): Header | undefined {
  const start = text.slice(0, MAX_HEADER_ROW * MAX_ROW_CHARACTERS);
  let best: Header | undefined;
  let bestCount = 0;
  for (const delimiter of DELIMITERS) {
    const records = parse(start, {
      ...AS_PEOPLE_SAVE_IT,
      delimiter,
      to: MAX_HEADER_ROW,
      max_record_size: 0,
      skip_records_with_error: true,
    });
    for (const [index, titles] of records.entries()) {
      const cells = readHeader(kind, titles.slice(0, titles.findLastIndex(Boolean) + 1), choices);
      const count = columnCount(cells);
      if (count > bestCount) [best, bestCount] = [{ delimiter, row: index + 1, cells }, count];
    }
  }
  return best;
}

function byColumn<Kind extends SheetKind>(kind: Kind, header: Header, records: string[][]): Sheet<Kind> {
  const sheet: Sheet<Kind> = {
    rows: [],
    errors: [],
    notes: [],
    columns: describeHeader(kind, header.cells),
    knownBy: {},
  };
  const columns = header.cells.map((cell, column) => ({
    ...cell,
    name: cell.name as ColumnName<Kind> | undefined,
    isFilled: records.some((record) => record[column]?.trim()),
    isIntact: records.some((record) => isIntactLongNumber(record[column] ?? "")),
  }));
  const filled = columns.flatMap(({ name, isFilled }) => (name && isFilled ? [name] : []));
  for (const [column, { title, name, knownBy, chosen, isFilled }] of columns.entries()) {
    if (name) sheet.knownBy[name] = knownBy;
    else if (isFilled) {
      const values = records.map((record) => record[column]?.trim() ?? "");
      const message = chosen ? undefined : unusedProblem(kind, filled, title, values);
      if (message) sheet.errors.push({ row: header.row, column: title, message });
      else sheet.notes.push(`The column “${title}” is not used.`);
    }
  }

  for (const [index, record] of records.entries()) {
    const row: SheetRow<Kind> = { row: header.row + index + 1, cells: {} };
    const values = record.map((cell) => cell.trim());
    if (!values.some(Boolean)) continue;
    const message = misfit(values, header.cells.length);
    if (message) {
      sheet.errors.push({ row: row.row, column: null, message });
      continue;
    }
    columns.forEach(({ name, isIntact }, column) => {
      if (!name) return;
      const cell = values[column] ?? "";
      row.cells[name] = unguard(cell);
      const doubt = roundingDoubt(cell, isIntact);
      if (doubt) row.doubts = { ...row.doubts, [name]: doubt };
    });
    sheet.rows.push(row);
  }
  return sheet;
}

/** Why a row does not fit under a header of this many columns, if it does not. */
function misfit(values: string[], width: number): string | undefined {
  if (values.length === 1 && width > 1)
    return `“${values[0]}” stands alone, with no separator. If it is a note and not a row, remove it.`;
  const surplus = values.slice(width).find(Boolean);
  return (
    surplus &&
    `“${surplus}” is under no column title. If it belongs to the cell before, put that cell in quotation marks.`
  );
}
