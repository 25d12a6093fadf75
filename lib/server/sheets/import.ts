import { createHash } from "node:crypto";
import type { PreviewPage } from "@/lib/api/contract/previews";
import type { ImportEvent, SheetPreview, SheetReport } from "@/lib/api/contract/sheets";
import type { SheetKind } from "@/lib/formats/csv/limits";
import { describeEffect } from "@/lib/server/fleet/previews/describe-effect";
import { checkFingerprint } from "@/lib/server/fleet/previews/preview";
import { databaseNow, write, type Change, type Writer } from "@/lib/server/core/changes/write";
import { type Db, type Tx } from "@/lib/server/core/database/database";
import { counted } from "@/lib/server/fleet/wording";
import { recordingRows } from "./imported-rows";
import type { PlannedRow } from "./importer";
import { BATCH_SIZE, IMPORTERS, planSheet, type Plan, type Upload } from "./plan";
import { followProgress, type OnProgress } from "./progress";
import { readUpload } from "./read-upload";
import { slices } from "./slices";

type Import = Upload & { reason?: string; fingerprint?: string };

const ROWS_IN_AUDIT_ENTRY = 50;

export async function previewSheet(db: Db, upload: Upload & PreviewPage): Promise<SheetPreview> {
  const sheet = await readUpload(upload);
  const now = await databaseNow(db);
  return firstRows(await describePlan(db, now, await planSheet(db, now, upload, sheet), upload), upload.maxRows);
}

function firstRows<Report extends SheetReport>(report: Report, maxRows: number | undefined): Report {
  return { ...report, rows: report.rows.slice(0, maxRows), plan: report.plan.slice(0, maxRows) };
}

async function describePlan(
  tx: Tx,
  now: Date,
  { plannedRows, report }: Plan,
  page?: PreviewPage,
): Promise<SheetPreview> {
  const items = plannedRows.map(({ item }) => item);
  const effect = (await IMPORTERS[report.kind].effect?.(tx, now, items)) ?? { ended: [], started: [] };
  const hash = createHash("sha256");
  for await (const slice of slices(plannedRows))
    hash.update(JSON.stringify(slice.map(({ item, before }) => [item, before])));
  const details = [report.kind, report.errors, hash.digest("hex")];
  const { losses, fingerprint } = await describeEffect(tx, now, { ...effect, details }, page);
  return { ...report, losses, fingerprint };
}

/** The import runs to its end even if its reader leaves. `explain` words a failure, since the response has begun by then. */
export async function* importWithProgress(
  writer: Writer,
  upload: Import,
  explain: (failure: unknown) => Error,
): AsyncGenerator<ImportEvent> {
  const { events, result } = followProgress((onProgress) => importSheet(writer, upload, onProgress));
  yield* events;
  const report = await result.catch((error: unknown) => Promise.reject(explain(error)));
  yield { type: "finished", report };
}

/** Plans again inside the write. With a fingerprint, that plan is applied only if it is the one that was previewed. */
async function importSheet(writer: Writer, upload: Import, onProgress: OnProgress): Promise<SheetReport> {
  const { kind, reason, fingerprint } = upload;
  onProgress({ stage: "reading", done: 0, total: 0 });
  const sheet = await readUpload(upload);
  let report!: SheetReport;
  const receipt = await write(writer, async (change) => {
    const plan = await planSheet(change.tx, change.at, upload, sheet, onProgress);
    if (fingerprint !== undefined) checkFingerprint(fingerprint, await describePlan(change.tx, change.at, plan));
    report = firstRows(plan.report, upload.maxRows);
    const { plannedRows } = plan;
    if (plannedRows.length === 0) return { unchanged: "Nothing needed to change." };

    const applyAll = (): Promise<void> => apply(change, kind, plannedRows, onProgress);
    // Grants are intervals, which keep their own history.
    if (kind === "grants") await applyAll();
    else
      await recordingRows(
        change,
        kind,
        plannedRows.map(({ key }) => key),
        applyAll,
      );

    const { create, change: changed } = report.counts;
    const listed = plannedRows.slice(0, ROWS_IN_AUDIT_ENTRY);
    return {
      action: `sheet.import-${kind}`,
      summary: `Imported ${counted(plannedRows.length, kind.slice(0, -1))} from a sheet: ${create.toLocaleString("en")} new, ${changed.toLocaleString("en")} changed.`,
      reason,
      before: changed > 0 ? { [kind]: listed.flatMap(({ before }) => (before ? [before] : [])) } : null,
      after: { [kind]: listed.map(({ meaning }) => meaning) },
      undoable: true,
    };
  });
  return { ...report, receipt: report.errors.length > 0 ? null : receipt };
}

async function apply(
  change: Change,
  kind: SheetKind,
  plannedRows: PlannedRow<unknown>[],
  onProgress: OnProgress,
): Promise<void> {
  const importer = IMPORTERS[kind];
  const items = plannedRows.map(({ item }) => item);
  await importer.makeRoom?.(change, items);
  for (let done = 0; done < items.length; done += BATCH_SIZE) {
    onProgress({ stage: "writing", done, total: items.length });
    await importer.apply(change, items.slice(done, done + BATCH_SIZE));
  }
  onProgress({ stage: "saving", done: items.length, total: items.length });
  // Lists are planned from statistics, which the embedded database never gathers by itself.
  if (items.length >= BATCH_SIZE) await change.tx.$executeRawUnsafe(`ANALYZE "${importer.tables.join(`", "`)}"`);
}
