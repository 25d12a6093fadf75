import { transfer } from "comlink";
import { useEffect, useState } from "react";
import { startMeshWorker, type RunOnMeshes } from "@/components/designer/meshes/mesh-worker";
import { fetchShape } from "@/components/viewport/fetch-shape";
import { openGeometry } from "@/lib/layout/geometry";
import { isMeasured, type Measurement, type WorkStore } from "./work-store";

/** Measures one calibration at a time, and skips those that were left behind meanwhile. */
function measurer(work: WorkStore, signal: AbortSignal): () => Promise<void> {
  let run: RunOnMeshes | undefined;
  let opened: Pick<Measurement, "shapeId" | "outline" | "triangles"> | undefined;
  let isRunning = false;

  return async () => {
    if (isRunning) return;
    isRunning = true;
    for (;;) {
      const { step, measurement } = work.getState();
      const { shapeId, calibration } = step.layout.appearance;
      if (!shapeId || isMeasured(step.layout.appearance, measurement)) break;
      run ??= startMeshWorker(signal);
      if (opened?.shapeId !== shapeId) {
        const glb = await fetchShape(shapeId);
        opened = { shapeId, ...(await run((meshes) => meshes.open(transfer(new Uint8Array(glb), [glb])))) };
      }
      const geometry = openGeometry(await run((meshes) => meshes.prepare(calibration)));
      work.getState().receive({ ...opened, calibration, geometry });
    }
    isRunning = false;
  };
}

/** Keeps the store's geometry in step with its shape and calibration. After a failure it waits for `retry`. */
export function useMeasuring(work: WorkStore): { error: Error | null; retry: () => void } {
  const [error, setError] = useState<Error | null>(null);

  useEffect(() => {
    if (error) return;
    const job = new AbortController();
    const measure = measurer(work, job.signal);
    const catchUp = (): void => void measure().catch((failure: Error) => job.signal.aborted || setError(failure));
    catchUp();
    const unsubscribe = work.subscribe(catchUp);
    return () => {
      unsubscribe();
      job.abort();
    };
  }, [work, error]);

  return { error, retry: () => setError(null) };
}
