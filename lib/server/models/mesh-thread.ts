import { once } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { wrap, type Remote } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { PACKAGE_ROOT } from "@/lib/server/core/package";
import type { MeshWorker } from "./meshes.worker";

const IDLE_MS = 5000;

interface Thread {
  worker: Worker;
  remote: Remote<MeshWorker>;
}

let thread: Thread | undefined;
let retirement: NodeJS.Timeout | undefined;
let lastJob: Promise<unknown> = Promise.resolve();

/**
 * Work on a large mesh takes seconds, which hosts' reports must not wait for. Jobs take turns on a thread that ends
 * when it is idle, and so gives its memory back.
 */
export function onMeshThread<Result>(job: (worker: Remote<MeshWorker>) => Promise<Result>): Promise<Result> {
  const turn = lastJob.then(() => run(job));
  lastJob = turn.catch(() => {});
  return turn;
}

async function run<Result>(job: (worker: Remote<MeshWorker>) => Promise<Result>): Promise<Result> {
  clearTimeout(retirement);
  const { worker, remote } = (thread ??= start());
  const done = new AbortController();
  const crashed = once(worker, "error", { signal: done.signal }).then(([error]) => {
    retire();
    throw error;
  });
  worker.ref();
  try {
    return await Promise.race([job(remote), crashed]);
  } finally {
    done.abort();
    worker.unref();
    retirement = setTimeout(retire, IDLE_MS).unref();
  }
}

function start(): Thread {
  const worker = new Worker(path.join(PACKAGE_ROOT, "dist/meshes.worker.js"));
  return { worker, remote: wrap(nodeEndpoint(worker)) };
}

function retire(): void {
  void thread?.worker.terminate();
  thread = undefined;
}
