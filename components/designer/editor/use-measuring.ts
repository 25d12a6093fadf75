import { transfer } from "comlink";
import { useEffect, useState } from "react";
import { startMeshWorker, type RunOnMeshes } from "@/components/designer/meshes/mesh-worker";
import { fetchShape } from "@/components/viewport/fetch-shape";
import { openGeometry } from "@/lib/layout/geometry";
import { isMeasured, type Measurement, type LayoutStore } from "./layout-store";

/** Measures one calibration at a time, and skips those that were left behind meanwhile. */
function measurer(layoutStore: LayoutStore, signal: AbortSignal): () => Promise<void> {
  let run: RunOnMeshes | undefined;
  let opened: Pick<Measurement, "shapeId" | "outline" | "triangles"> | undefined;
  let isRunning = false;

  return async () => {
    if (isRunning) return;
    isRunning = true;
    for (;;) {
      const { snapshot, measurement } = layoutStore.getState();
      const { shapeId, calibration } = snapshot.layout.appearance;
      if (!shapeId || isMeasured(snapshot.layout.appearance, measurement)) break;
      run ??= startMeshWorker(signal);
      if (opened?.shapeId !== shapeId) {
        const glb = await fetchShape(shapeId);
        opened = { shapeId, ...(await run((meshes) => meshes.open(transfer(new Uint8Array(glb), [glb])))) };
      }
      const geometry = openGeometry(await run((meshes) => meshes.prepare(calibration)));
      layoutStore.getState().receive({ ...opened, calibration, geometry });
    }
    isRunning = false;
  };
}

/** Keeps the store's geometry in step with its shape and calibration. After a failure it waits for `retry`. */
export function useMeasuring(layoutStore: LayoutStore): { error: Error | null; retry: () => void } {
  const [error, setError] = useState<Error | null>(null);

  useEffect(() => {
    if (error) return;
    const job = new AbortController();
    const measure = measurer(layoutStore, job.signal);
    const catchUp = (): void => void measure().catch((failure: Error) => job.signal.aborted || setError(failure));
    catchUp();
    const unsubscribe = layoutStore.subscribe(catchUp);
    return () => {
      unsubscribe();
      job.abort();
    };
  }, [layoutStore, error]);

  return { error, retry: () => setError(null) };
}
