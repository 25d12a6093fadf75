import { setImmediate as breathe } from "node:timers/promises";
import { deserialize } from "node:v8";
import type { SheetKind } from "@/lib/formats/csv/limits";
import { readSheet, type Sheet } from "@/lib/formats/csv/read-sheet";
import { workerThread } from "@/lib/server/core/worker-thread";
import type { Upload } from "./plan";
import type { SheetWorker } from "./sheets.worker";

/** A sheet of this size is read in less time than a thread takes to start. */
const SMALL_BYTES = 64 * 1024;

const onSheetThread = workerThread<SheetWorker>("sheets");

export async function readUpload({ kind, file, encoding, columns }: Upload): Promise<Sheet<SheetKind>> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const options = { encoding, columns };
  if (bytes.length <= SMALL_BYTES) return readSheet(kind, bytes, options);

  const { sheet, packedRows } = await onSheetThread((worker) => worker.readSheet(kind, bytes, options));
  const rows: Sheet<SheetKind>["rows"] = [];
  for (const packed of packedRows) {
    rows.push(...(deserialize(packed) as typeof rows));
    await breathe();
  }
  return { ...sheet, rows };
}
