import { proxy } from "comlink";
import { useEffect, useState } from "react";
import { contentsOf, keepPrefab, openPrefabIn, recallPrefab, useOpenedPrefabs } from "./opened-prefab";
import { startMeshWorker } from "@/components/designer/meshes/mesh-worker";
import type { ModelDetail } from "@/lib/api/contract/models";
import { openProject } from "@/lib/formats/project/project";
import { fileHandleAt, type ChosenFolder } from "@/components/designer/project/browser-folders";
import { useProject } from "@/components/designer/project/project-store";

async function openLinked(
  modelId: string,
  reference: string,
  { name, folder, handle }: ChosenFolder,
  signal: AbortSignal,
): Promise<void> {
  const project = openProject(folder);
  const path = await project.find(reference);
  if (!path) throw new Error(`${reference} is not in ${name}. If it was moved, add it again from the project's page.`);
  const handleAt = handle && ((path: string) => fileHandleAt(handle, path));
  const prefab = await openPrefabIn(project, path, { isLinked: true, handleAt });
  signal.throwIfAborted();
  keepPrefab(modelId, prefab);

  const { shape, warnings } = await startMeshWorker(signal)((meshes) =>
    meshes.measurePrefab(contentsOf(prefab), proxy(project)),
  );
  useOpenedPrefabs.setState(({ [modelId]: now }) => (now?.isLinked ? { [modelId]: { ...now, shape, warnings } } : {}));
}

/** Opens the model's own prefab from the project, unless another was opened by hand. Returns why it could not. */
export function useLinkedPrefab({ id, prefabPath }: ModelDetail): Error | undefined {
  const { opened } = useProject();
  const [isRecalled, setIsRecalled] = useState(false);
  const [error, setError] = useState<Error>();
  const isByHand = useOpenedPrefabs((prefabs) => prefabs[id]?.isLinked === false);

  useEffect(() => void recallPrefab(id).finally(() => setIsRecalled(true)), [id]);

  useEffect(() => {
    if (!isRecalled || !opened || !prefabPath || isByHand) return;
    const job = new AbortController();
    openLinked(id, prefabPath, opened, job.signal)
      .catch((failure: Error) => job.signal.aborted || setError(failure))
      .finally(() => job.abort());
    return () => {
      job.abort();
      setError(undefined);
    };
  }, [id, prefabPath, opened, isRecalled, isByHand]);

  return error;
}
