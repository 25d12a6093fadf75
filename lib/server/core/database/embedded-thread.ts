import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { DriverAdapterError, type MappedError } from "@prisma/driver-adapter-utils";
import { wrap, type Remote } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import type { Logger } from "pino";
import { PACKAGE_ROOT } from "@/lib/server/core/package";
import type { EmbeddedWorker, Notice } from "./embedded.worker";

/** PGlite computes on the thread that calls it, so it gets a thread of its own. If that ends, no call is left waiting. */
export class EmbeddedThread {
  /** Why the thread has ended, once it has. */
  failure?: Error;
  private readonly worker: Worker;
  private readonly remote: Remote<EmbeddedWorker>;
  private readonly waiting = new Set<(failure: Error) => void>();

  private constructor(log: Logger) {
    // By default V8 optimises much of PostgreSQL that runs only while it starts, which doubles the cost of starting.
    setFlagsFromString("--wasm-tiering-budget=100000000");
    this.worker = new Worker(path.join(PACKAGE_ROOT, "dist/embedded.worker.js"));
    this.remote = wrap<EmbeddedWorker>(nodeEndpoint(this.worker));
    let cause = "it was closed";
    this.worker.on("error", (error) => (cause = error.message));
    this.worker.on("message", ({ fatal, isDiskFull }: Notice) => {
      cause = fatal ?? cause;
      if (isDiskFull) log.error("The disk is nearly full; changes are refused until there is room");
      if (isDiskFull === false) log.info("The disk has room again");
    });
    this.worker.on("exit", () => {
      this.failure = new Error(`The embedded database stopped: ${cause}`);
      for (const fail of this.waiting) fail(this.failure);
    });
  }

  static async open(folder: string, log: Logger): Promise<EmbeddedThread> {
    const thread = new EmbeddedThread(log);
    try {
      await thread.call((remote) => remote.open(folder));
      return thread;
    } catch (error) {
      await thread.worker.terminate();
      throw error;
    }
  }

  call<Result>(ask: (remote: Remote<EmbeddedWorker>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting.add(reject);
      ask(this.remote)
        .then(resolve, (error: { driverCause?: MappedError }) =>
          reject(error.driverCause ? new DriverAdapterError(error.driverCause) : error),
        )
        .finally(() => this.waiting.delete(reject));
    });
  }

  async close(): Promise<void> {
    await this.call((remote) => remote.close()).finally(() => this.worker.terminate());
  }
}
