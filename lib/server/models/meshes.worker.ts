import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { judgeLayout } from "./judgement";
import { drawThumbnail } from "./thumbnail/draw";

const worker = { judgeLayout, drawThumbnail };
export type MeshWorker = typeof worker;
expose(worker, nodeEndpoint(parentPort!));
