import path from "node:path";
import type { Api } from "@/lib/api/contract";
import type { ModelDetail } from "@/lib/api/contract/models";
import { statusOf } from "@/lib/api/errors";
import { allModels, offsetsSeenIn } from "@/lib/api/project-models";
import { writeOutput } from "@/lib/cli/files";
import { filesOf, loadPrefab } from "@/lib/formats/prefab/load-prefab";
import { PrefabError } from "@/lib/formats/prefab/prefab-error";
import { readPrefab } from "@/lib/formats/prefab/read-prefab";
import { writePrefab } from "@/lib/formats/prefab/write-prefab";
import type { FoundVehicle } from "@/lib/formats/project/find-vehicles";
import type { Project } from "@/lib/formats/project/project";
import { offsetsForPrefab } from "@/lib/layout/check-prefab";
import { OFFSET_NAMES, type OffsetName, type OffsetOverrides } from "@/lib/vehicle/offsets";
import { engineVector, PROPERTY_NAMES } from "@/lib/vehicle/vector-text";
import { withServer, type ServerOptions } from "./server";
import { printTally, printVehicle, UNUSABLE, vehiclesIn } from "./vehicles";

interface Outcome {
  status: "changed" | "same" | "skipped" | "unusable";
  lines: string[];
}

/** Bases before their variants, so that a variant overrides only what still differs once its base is written. */
async function basesFirst(vehicles: FoundVehicle[], project: Project): Promise<FoundVehicle[]> {
  const uses = new Map<FoundVehicle, number>();
  for (const vehicle of vehicles) {
    uses.set(vehicle, "problem" in vehicle ? 0 : filesOf(await loadPrefab(vehicle.path, project)).length);
  }
  return vehicles.toSorted((a, b) => uses.get(a)! - uses.get(b)!);
}

/** Leaves the new bytes in `written`, through which `project` reads. */
async function pullVehicle(
  vehicle: FoundVehicle,
  model: ModelDetail | undefined,
  project: Project,
  written: Map<string, Uint8Array>,
): Promise<Outcome> {
  if ("problem" in vehicle) return { status: "unusable", lines: [vehicle.problem] };
  const file = await loadPrefab(vehicle.path, project);
  // Every vehicle has a model of its own, so one must not move another by writing to its base.
  const [changed] = model?.layout
    ? writePrefab(file, offsetsForPrefab(readPrefab(file), model.layout.offsets), { override: true })
    : [];
  if (changed) written.set(changed.path, changed.bytes);

  const [before, after] = [vehicle.prefab, readPrefab(await loadPrefab(vehicle.path, project))];
  const text = (offsets: OffsetOverrides, name: OffsetName): string =>
    offsets[name] ? engineVector(offsets[name]) : "not set";
  const lines = OFFSET_NAMES.filter((name) => text(before.offsets, name) !== text(after.offsets, name)).map((name) => {
    const base = after.inheritedFrom[name];
    return `${PROPERTY_NAMES[name]}: ${text(before.offsets, name)} → ${text(after.offsets, name)}${base ? `, from ${base}` : ""}`;
  });
  if (lines.length > 0 || changed) return { status: "changed", lines };
  if (model?.layout) return { status: "same", lines };
  return {
    status: "skipped",
    lines: [
      model ? `${model.name} has no published layout.` : 'No model has this prefab. "project push" adds or links one.',
    ],
  };
}

/** Tells the server what the prefab has now. Someone who may only read can still pull. */
async function noteOffsets(api: Api, { id, prefabPath }: ModelDetail, path: string, project: Project): Promise<void> {
  const offsets = offsetsSeenIn(readPrefab(await loadPrefab(path, project)));
  await api.models.setPrefab({ id, path: prefabPath!, offsets }).catch((error: unknown) => {
    if (statusOf(error) !== 403) throw error;
  });
}

export async function pullProject(dir: string, options: ServerOptions): Promise<void> {
  const { project: onDisk, root, vehicles } = await vehiclesIn(dir);
  const written = new Map<string, Uint8Array>();
  const project: Project = { ...onDisk, read: async (path) => written.get(path) ?? onDisk.read(path) };

  await withServer(options, async (api) => {
    const models = await allModels(api);
    const statuses: string[] = [];
    for (const vehicle of await basesFirst(vehicles, project)) {
      const id = models.find(({ prefabPath }) => prefabPath === vehicle.reference)?.id;
      const model = id ? await api.models.get({ id }) : undefined;
      const { status, lines } = await pullVehicle(vehicle, model, project, written).catch((error: unknown): Outcome => {
        if (!(error instanceof PrefabError)) throw error;
        return { status: "unusable", lines: [error.message] };
      });
      const bytes = written.get(vehicle.path);
      if (bytes && !options.dryRun) await writeOutput(path.join(root, vehicle.path), bytes);
      printVehicle(status, vehicle.path, lines);
      statuses.push(status);
      if (model && status !== "unusable" && !options.dryRun) await noteOffsets(api, model, vehicle.path, project);
    }
    printTally(statuses, options.dryRun);
    if (statuses.includes("unusable")) process.exitCode = UNUSABLE;
  });
}
