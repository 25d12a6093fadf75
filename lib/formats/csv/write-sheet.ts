import { stringify } from "csv-stringify/browser/esm/sync";
import { guard } from "./guard";

/** Without it, Excel reads UTF-8 as the machine's own code page. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** Rows as CSV in which text stays text. */
export function writeRows(rows: (string | number | null)[][]): string {
  return stringify(rows, { record_delimiter: "windows", quoted_match: /[;\t\n\r]/, cast: { string: guard } });
}
