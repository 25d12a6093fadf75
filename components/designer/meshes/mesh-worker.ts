import { wrap, type Remote } from "comlink";
import type { Meshes } from "./meshes.worker";

export type RunOnMeshes = <Result>(job: (meshes: Remote<Meshes>) => Promise<Result>) => Promise<Result>;

/** A thread for all that grows with the number of triangles. It ends with the signal, in the middle of a job if need be. */
export function startMeshWorker(signal: AbortSignal): RunOnMeshes {
  signal.throwIfAborted();
  const worker = new Worker(new URL("./meshes.worker.ts", import.meta.url), { type: "module" });
  const meshes = wrap<Meshes>(worker);
  const ended = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("The model reader stopped. Reload the page and try again."));
    signal.addEventListener("abort", () => {
      worker.terminate();
      reject(signal.reason);
    });
  });
  ended.catch(() => {});
  return (job) => Promise.race([job(meshes), ended]);
}
