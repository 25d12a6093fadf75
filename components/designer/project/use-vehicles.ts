import { proxy } from "comlink";
import { useEffect, useState } from "react";
import { startMeshWorker } from "@/components/designer/meshes/mesh-worker";
import { openPictureRenderer } from "@/components/viewport/picture";
import { findVehicles, openVehicle, projectPrefab, type FoundVehicle } from "@/lib/formats/project/find-vehicles";
import { openProject } from "@/lib/formats/project/project";
import type { MeasuredVehicle } from "@/lib/layout/measure-vehicle";
import type { ChosenFolder } from "./browser-folders";

export interface ListedVehicle {
  found: FoundVehicle;
  /** Absent until its turn has come. */
  measured?: MeasuredVehicle;
  picture?: string | null;
}

export interface ProjectVehicles {
  vehicles?: ListedVehicle[];
  otherPrefabs?: string[];
  error?: Error;
}

function unusable(problem: string): MeasuredVehicle {
  return { report: null, shape: null, problem, warnings: [] };
}

/** Lists the vehicles at once, then builds, checks and draws one at a time. */
async function readProject(
  { folder }: ChosenFolder,
  alsoShown: string[],
  show: (state: ProjectVehicles) => void,
  signal: AbortSignal,
): Promise<void> {
  const project = openProject(folder);
  const found = await findVehicles(project);
  const others = await Promise.all(alsoShown.map((path) => openVehicle(project, projectPrefab(path))));
  const otherPrefabs = found.otherPrefabs.filter((path) => !alsoShown.includes(path));
  let vehicles: ListedVehicle[] = [...others, ...found.vehicles].map((found) => ({ found }));
  show({ vehicles, otherPrefabs });

  const run = startMeshWorker(signal);
  const draw = openPictureRenderer(signal);
  for (const [index, { found }] of vehicles.entries()) {
    const measured =
      "problem" in found
        ? unusable(found.problem)
        : await run((meshes) => meshes.measurePrefab(found.prefab, proxy(project))).catch((error: Error) =>
            unusable(error.message),
          );
    signal.throwIfAborted();
    const { shape } = measured;
    const picture = shape && (await draw(shape.layout.appearance, shape.glb));
    vehicles = vehicles.with(index, { found, measured, picture });
    show({ vehicles, otherPrefabs });
  }
}

/** The project's vehicles as they are on the disk now, with any other prefabs that were asked for. */
export function useVehicles(opened: ChosenFolder, alsoShown: string[]): ProjectVehicles {
  const [state, setState] = useState<ProjectVehicles>({});
  useEffect(() => {
    const job = new AbortController();
    const show = (next: ProjectVehicles): void => (job.signal.aborted ? undefined : setState(next));
    readProject(opened, alsoShown, show, job.signal)
      .catch((error: Error) => show({ error }))
      .finally(() => job.abort());
    return () => job.abort();
  }, [opened, alsoShown]);
  return state;
}
