import type { Marker } from "@/lib/vehicle/markers";
import { engineVector } from "@/lib/vehicle/vector-text";

/** Names come from users' files, and a control character in one could rewrite the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** On the error stream, which leaves the output to be piped. */
export function printWarnings(warnings: string[]): void {
  for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
}

export function printColumns(rows: string[][]): void {
  const widths = rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0)) ?? [];
  for (const row of rows) {
    console.log(printable(row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ")).trimEnd());
  }
}

export function printMarkers(markers: Marker[]): void {
  console.log(markers.length > 0 ? "\nMarkers" : "\nNo seat or exit markers.");
  printColumns(markers.map(({ kind, name, offset }) => [`  ${kind}`, name, engineVector(offset)]));
}
