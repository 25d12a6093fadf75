import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { readSheet } from "@/lib/formats/csv/read-sheet";

const worker = { readSheet };
export type SheetWorker = typeof worker;
expose(worker, nodeEndpoint(parentPort!));
