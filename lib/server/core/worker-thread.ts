import { once } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { wrap, type Remote } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { PACKAGE_ROOT } from "./package";

const IDLE_MS = 5000;

type Job<Api, Result> = (worker: Remote<Api>) => Promise<Result>;

/**
 * For work of seconds, which game servers must not wait for. Jobs take turns on a thread of `NAME.worker.ts`, which ends
 * when it is idle, and so gives its memory back.
 */
export function workerThread<Api>(name: string): <Result>(job: Job<Api, Result>) => Promise<Result> {
  let thread: { worker: Worker; remote: Remote<Api> } | undefined;
  let retirement: NodeJS.Timeout | undefined;
  let lastJob: Promise<unknown> = Promise.resolve();

  function start(): NonNullable<typeof thread> {
    const worker = new Worker(path.join(PACKAGE_ROOT, `dist/${name}.worker.js`));
    return { worker, remote: wrap(nodeEndpoint(worker)) };
  }

  function retire(): void {
    void thread?.worker.terminate();
    thread = undefined;
  }

  async function run<Result>(job: Job<Api, Result>): Promise<Result> {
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

  return (job) => {
    const turn = lastJob.then(() => run(job));
    lastJob = turn.catch(() => {});
    return turn;
  };
}
