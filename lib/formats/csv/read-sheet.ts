import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CsvError, parse, type Options } from "csv-parse/sync";
import type { ColumnName } from "./columns";
import { columnsNamed, headerProblem } from "./header";
import { MAX_HEADER_ROW, MAX_ROW_CHARACTERS, MAX_SHEET_BYTES, MAX_SHEET_ROWS, type SheetKind } from "./limits";
import { unguard } from "./write-sheet";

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
}

export interface Sheet<Kind extends SheetKind> {
  rows: SheetRow<Kind>[];
  errors: SheetError[];
  notes: string[];
}

interface Header {
  delimiter: string;
  row: number;
  titles: string[];
  names: (string | undefined)[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const AS_PEOPLE_SAVE_IT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  trim: true,
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: MAX_ROW_CHARACTERS,
};
const SAVE_AS = "Save it as “CSV UTF-8”.";

/** Finds the header and gives the cells below it by column. What they mean is for the caller to check. */
export function readSheet<Kind extends SheetKind>(kind: Kind, bytes: Uint8Array): Sheet<Kind> {
  const refuse = (message: string, row: number | null = null): Sheet<Kind> => ({
    rows: [],
    errors: [{ row, column: null, message }],
    notes: [],
  });
  if (bytes.length > MAX_SHEET_BYTES)
    return refuse(`A sheet may be at most ${MAX_SHEET_BYTES / 2 ** 20} MB. Split it.`);

  const text = legacyHookDecode(bytes, "utf-8");
  if (!text.trim()) return refuse("This file is empty.");
  if (text.includes("\0")) return refuse(`This is not a text file: it may be a workbook, or UTF-16. ${SAVE_AS}`);
  const garbled = text.indexOf("\uFFFD");
  if (garbled >= 0)
    return refuse(
      `This file is not UTF-8, so its accented letters cannot be told apart. ${SAVE_AS}`,
      text.slice(0, garbled).split("\n").length,
    );

  const header = findHeader(kind, text);
  const problem = headerProblem(kind, header?.names ?? []);
  if (!header || problem) return refuse(problem!, header?.row);
  const lastLine = header.row + MAX_SHEET_ROWS;
  if (text.trimEnd().split(/\r\n?|\n/, lastLine + 1).length > lastLine)
    return refuse(`A sheet may have at most ${MAX_SHEET_ROWS.toLocaleString("en")} rows. Split it.`);
  try {
    return byColumn(
      header,
      parse(text.trimEnd(), { ...AS_PEOPLE_SAVE_IT, delimiter: header.delimiter, from: header.row + 1 }),
    );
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

/** The row and delimiter that name the most columns, so that a title above the header does not mislead. */
function findHeader(kind: SheetKind, text: string): Header | undefined {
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
      const names = columnsNamed(kind, titles);
      const count = new Set(names.filter(Boolean)).size;
      if (count > bestCount) [best, bestCount] = [{ delimiter, row: index + 1, titles, names }, count];
    }
  }
  return best;
}

function byColumn<Kind extends SheetKind>({ row: headerRow, titles, names }: Header, records: string[][]): Sheet<Kind> {
  const notes = titles
    .filter((title, index) => title && !names[index])
    .map((title) => `The column “${title}” is not used.`);
  const sheet: Sheet<Kind> = { rows: [], errors: [], notes };
  const width = titles.findLastIndex(Boolean) + 1;
  for (const [index, record] of records.entries()) {
    const row = headerRow + index + 1;
    const values = record.map((cell) => unguard(cell.trim()));
    if (!values.some(Boolean)) continue;
    const message = misfit(values, width);
    if (message) {
      sheet.errors.push({ row, column: null, message });
      continue;
    }
    const cells: Record<string, string> = {};
    names.forEach((name, column) => name && (cells[name] = values[column] ?? ""));
    sheet.rows.push({ row, cells: cells as Cells<Kind> });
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
