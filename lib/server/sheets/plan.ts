import { setImmediate as breathe } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { SheetReport } from "@/lib/api/contract/sheets";
import { BadCell } from "@/lib/formats/csv/cells";
import { columnsOf } from "@/lib/formats/csv/columns";
import type { SheetKind } from "@/lib/formats/csv/limits";
import type { DateHabits } from "@/lib/formats/csv/read-end";
import type { ReadOptions, Sheet } from "@/lib/formats/csv/read-sheet";
import type { Tx } from "@/lib/server/core/database/database";
import { counted } from "@/lib/server/fleet/wording";
import { characterImporter } from "./characters";
import { grantImporter } from "./grants";
import type { BadRow, Importer, PlannedRow } from "./importer";
import type { OnProgress } from "./progress";
import { SLICE_ROWS } from "./slices";
import { vehicleImporter } from "./vehicles";

/** Between batches the server says how far it is. */
export const BATCH_SIZE = 5000;
const ROWS_IN_WARNING = 10;

export const IMPORTERS: { [Kind in SheetKind]: Importer<Kind, unknown> } = {
  characters: characterImporter,
  vehicles: vehicleImporter,
  grants: grantImporter,
};

export interface Upload extends DateHabits, ReadOptions {
  kind: SheetKind;
  file: File;
  maxRows?: number;
}

type NumberedRow = PlannedRow<unknown> & { row: number };

export interface Plan {
  /** What an import would do: no skips, and nothing at all for a sheet with errors. */
  plannedRows: PlannedRow<unknown>[];
  report: SheetReport;
}

export async function planSheet<Kind extends SheetKind>(
  tx: Tx,
  now: Date,
  upload: Upload & { kind: Kind },
  sheet: Sheet<Kind>,
  onProgress?: OnProgress,
): Promise<Plan> {
  const { kind, zone } = upload;
  const total = sheet.rows.length;
  onProgress?.({ stage: "checking", done: 0, total });
  const planRow = await IMPORTERS[kind].prepare(
    tx,
    sheet.rows.map(({ cells }) => cells),
    { ...upload, knownBy: sheet.knownBy, now },
  );
  const errors = [...sheet.errors];
  const plannedRows: NumberedRow[] = [];
  const firsts = new Map<string, NumberedRow>();

  for (const [done, { row, cells, doubts }] of sheet.rows.entries()) {
    if (done > 0 && done % BATCH_SIZE === 0) onProgress?.({ stage: "checking", done, total });
    if (done % SLICE_ROWS === 0) await breathe();
    const planned = doubts ? withoutRounded(planRow(cells, done), doubts) : planRow(cells, done);
    if ("bad" in planned) {
      for (const [name, cell] of Object.entries(planned.bad)) {
        if (cell instanceof BadCell) errors.push({ row, column: columnsOf(kind)[name]!.title, message: cell.message });
      }
      continue;
    }
    const first = firsts.get(planned.key);
    if (!first) firsts.set(planned.key, plannedRows[plannedRows.push(Object.assign(planned, { row })) - 1]!);
    else if (isDeepStrictEqual(first.meaning, planned.meaning))
      plannedRows.push({ ...planned, row, action: "skip", note: `It repeats row ${first.row}.`, warning: undefined });
    else
      errors.push({
        row,
        column: null,
        message: `Row ${first.row} says something else about the same ${kind.slice(0, -1)}. Keep one of the two.`,
      });
  }

  const counts = { create: 0, change: 0, skip: 0 };
  for (const { action } of plannedRows) counts[action]++;
  return {
    plannedRows: errors.length > 0 ? [] : plannedRows.filter(({ action }) => action !== "skip"),
    report: {
      kind,
      zone,
      columns: sheet.columns,
      counts,
      rows: plannedRows.map(({ meaning }) => meaning),
      plan: plannedRows.map(({ row, action, note }) => ({ row, action, note })),
      errors: errors.sort((a, b) => (a.row ?? 0) - (b.row ?? 0)),
      notes: [...sheet.notes, ...warningsOf(plannedRows)],
      receipt: null,
    },
  };
}

/** A number that may have been rounded can stay what it is, but can never make a change. */
function withoutRounded<Kind extends SheetKind>(
  planned: PlannedRow<unknown> | BadRow<Kind>,
  doubts: Record<string, string | undefined>,
): PlannedRow<unknown> | BadRow<Kind> {
  if (!("bad" in planned) && planned.action === "skip") return planned;
  const staysTheSame = (name: string): boolean =>
    !("bad" in planned) && planned.before?.[name] === planned.meaning[name];
  const rounded = Object.entries(doubts)
    .filter(([name]) => !staysTheSame(name))
    .map(([name, doubt]) => [name, new BadCell(doubt!)]);
  return rounded.length === 0
    ? planned
    : { bad: { ...("bad" in planned && planned.bad), ...Object.fromEntries(rounded) } };
}

function warningsOf(plannedRows: NumberedRow[]): string[] {
  const warned = plannedRows.filter(({ warning }) => warning);
  return [...new Set(warned.map(({ warning }) => warning))].map((text) => {
    const rows = warned.filter(({ warning }) => warning === text).map(({ row }) => row);
    const numbers = rows.slice(0, ROWS_IN_WARNING).join(", ") + (rows.length > ROWS_IN_WARNING ? ", …" : "");
    return `${text}: ${rows.length === 1 ? `row ${numbers}` : `${counted(rows.length, "row")} (${numbers})`}.`;
  });
}
