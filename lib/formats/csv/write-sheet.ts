import { stringify } from "csv-stringify/browser/esm/sync";

/** Without it, Excel reads UTF-8 as the machine's own code page. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** What a spreadsheet would run. Text that looks guarded already is guarded again, so that reading undoes just one. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** Rows as CSV in which text stays text. */
export function writeRows(rows: (string | number | null)[][]): string {
  return stringify(rows, {
    record_delimiter: "windows",
    quoted_match: /[;\t\n\r]/,
    cast: { string: (text) => (FORMULA.test(text) ? `'${text}` : text) },
  });
}

export function unguard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
