import { setImmediate as breathe } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ImportEvent, SheetReport } from "@/lib/api/contract/sheets";
import { BadCell } from "@/lib/formats/csv/cells";
import { columnsOf } from "@/lib/formats/csv/columns";
import type { SheetKind } from "@/lib/formats/csv/limits";
import type { DateHabits } from "@/lib/formats/csv/read-end";
import { readSheet, type Sheet } from "@/lib/formats/csv/read-sheet";
import { databaseNow, write, type Writer } from "@/lib/server/changes/write";
import type { Tx } from "@/lib/server/database/database";
import { counted } from "@/lib/server/fleet/wording";
import { characterImporter } from "./characters";
import { grantImporter } from "./grants";
import type { Importer, Step } from "./importer";
import { vehicleImporter } from "./vehicles";

/** Between batches the server answers others, and says how far it is. */
const BATCH_SIZE = 5000;
const ROWS_IN_AUDIT_ENTRY = 50;

const IMPORTERS: { [Kind in SheetKind]: Importer<Kind, unknown> } = {
  characters: characterImporter,
  vehicles: vehicleImporter,
  grants: grantImporter,
};

export interface Upload extends DateHabits {
  kind: SheetKind;
  file: File;
  maxRows?: number;
  reason?: string;
}

type OnProgress = (progress: Extract<ImportEvent, { type: "progress" }>) => void;

interface Plan {
  steps: Step<unknown>[];
  report: SheetReport;
}

const read = async ({ kind, file }: Upload): Promise<Sheet<SheetKind>> =>
  readSheet(kind, new Uint8Array(await file.arrayBuffer()));

export async function previewSheet(tx: Tx, upload: Upload): Promise<SheetReport> {
  return (await plan(tx, await databaseNow(tx), upload, await read(upload), () => {})).report;
}

/** Plans again inside the write, so that what is applied is what was checked. */
export async function importSheet(writer: Writer, upload: Upload, onProgress: OnProgress): Promise<SheetReport> {
  const { kind, reason } = upload;
  const importer = IMPORTERS[kind];
  const sheet = await read(upload);
  let report!: SheetReport;
  const receipt = await write(writer, async (change) => {
    const planned = await plan(change.tx, change.at, upload, sheet, onProgress);
    report = planned.report;
    const steps = planned.steps.filter(({ action }) => action !== "skip");
    if (report.errors.length > 0 || steps.length === 0) return { unchanged: "Nothing needed to change." };

    const items = steps.map(({ item }) => item);
    await importer.makeRoom?.(change, items);
    for (let done = 0; done < items.length; done += BATCH_SIZE) {
      onProgress({ type: "progress", stage: "writing", done, total: items.length });
      await importer.apply(change, items.slice(done, done + BATCH_SIZE));
    }
    // Lists are planned from statistics, which the embedded database never gathers by itself.
    if (items.length >= BATCH_SIZE) await change.tx.$executeRawUnsafe(`ANALYZE "${importer.tables.join(`", "`)}"`);

    const { create, change: changed } = report.counts;
    const listed = steps.slice(0, ROWS_IN_AUDIT_ENTRY);
    return {
      action: `sheet.import-${kind}`,
      summary: `Imported ${counted(steps.length, kind.slice(0, -1))} from a sheet: ${create.toLocaleString("en")} new, ${changed.toLocaleString("en")} changed.`,
      reason,
      before: changed > 0 ? { [kind]: listed.flatMap(({ before }) => (before ? [before] : [])) } : null,
      after: { [kind]: listed.map(({ meaning }) => meaning) },
      undoable: importer.undoable,
    };
  });
  return { ...report, receipt: report.errors.length > 0 ? null : receipt };
}

async function plan<Kind extends SheetKind>(
  tx: Tx,
  now: Date,
  upload: Upload & { kind: Kind },
  sheet: Sheet<Kind>,
  onProgress: OnProgress,
): Promise<Plan> {
  const { kind, zone, maxRows } = upload;
  const planRow = await IMPORTERS[kind].prepare(
    tx,
    sheet.rows.map(({ cells }) => cells),
    { ...upload, now },
  );
  const errors = [...sheet.errors];
  const steps: (Step<unknown> & { row: number })[] = [];
  const firsts = new Map<string, (typeof steps)[number]>();

  for (const [done, { row, cells }] of sheet.rows.entries()) {
    if (done % BATCH_SIZE === 0) {
      onProgress({ type: "progress", stage: "checking", done, total: sheet.rows.length });
      await breathe();
    }
    const step = planRow(cells);
    if ("bad" in step) {
      for (const [name, cell] of Object.entries(step.bad)) {
        if (cell instanceof BadCell) errors.push({ row, column: columnsOf(kind)[name]!.title, message: cell.message });
      }
      continue;
    }
    const first = firsts.get(step.key);
    if (!first) firsts.set(step.key, steps[steps.push(Object.assign(step, { row })) - 1]!);
    else if (isDeepStrictEqual(first.meaning, step.meaning))
      steps.push({ ...step, row, action: "skip", note: `It repeats row ${first.row}.` });
    else
      errors.push({
        row,
        column: null,
        message: `Row ${first.row} says something else about the same ${kind.slice(0, -1)}. Keep one of the two.`,
      });
  }

  const counts = { create: 0, change: 0, skip: 0 };
  for (const { action } of steps) counts[action]++;
  const shown = steps.slice(0, maxRows);
  return {
    steps,
    report: {
      kind,
      zone,
      counts,
      rows: shown.map(({ meaning }) => meaning),
      plan: shown.map(({ row, action, note }) => ({ row, action, note })),
      errors: errors.sort((a, b) => (a.row ?? 0) - (b.row ?? 0)),
      notes: sheet.notes,
      receipt: null,
    },
  };
}
