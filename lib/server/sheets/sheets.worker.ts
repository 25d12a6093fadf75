import { serialize } from "node:v8";
import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { readSheet } from "@/lib/formats/csv/read-sheet";
import { slices } from "./slices";

const worker = {
  /** The rows are packed a slice at a time, because unpacking all at once would hold up the main thread. */
  async readSheet(...args: Parameters<typeof readSheet>) {
    const { rows, ...sheet } = readSheet(...args);
    const packedRows: Uint8Array[] = [];
    for await (const slice of slices(rows)) packedRows.push(serialize(slice));
    return { sheet, packedRows };
  },
};
export type SheetWorker = typeof worker;
expose(worker, nodeEndpoint(parentPort!));
