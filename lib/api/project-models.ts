// How the vehicles of a game's project meet the models on a server. The pages and the command line share it.
import { fold } from "@/lib/formats/fold";
import type { Prefab } from "@/lib/formats/prefab/read-prefab";
import type { ProjectPrefab } from "@/lib/formats/project/find-vehicles";
import { offsetsInRoot } from "@/lib/layout/check-prefab";
import { isSameShape } from "@/lib/layout/differences";
import type { VehicleShape } from "@/lib/layout/measure-vehicle";
import { mapOffsets, type OffsetOverrides } from "@/lib/vehicle/offsets";
import type { Api } from "./contract";
import type { Model, ModelDetail } from "./contract/models";

export async function allModels(api: Api): Promise<Model[]> {
  const models: Model[] = [];
  let cursor: string | undefined;
  do {
    const page = await api.models.list({ limit: 500, cursor });
    models.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return models;
}

/** The model that remembers this prefab, or else one of its name that has no prefab among `all`. */
export function modelFor(vehicle: ProjectPrefab, all: ProjectPrefab[], models: Model[]): Model | undefined {
  const isFree = ({ prefabPath }: Model): boolean => !all.some(({ reference }) => reference === prefabPath);
  return (
    models.find(({ prefabPath }) => prefabPath === vehicle.reference) ??
    models.find((model) => fold(model.name) === fold(vehicle.name) && isFree(model))
  );
}

export function offsetsSeenIn(prefab: Prefab): OffsetOverrides {
  const offsets = offsetsInRoot(prefab);
  return mapOffsets((name) => offsets[name] ?? null);
}

export async function storeShape(api: Api, { glb }: VehicleShape): Promise<void> {
  if (glb) await api.models.uploadShape(new File([glb as BlobPart], "shape.glb"));
}

/** Adds a model that starts as the prefab is, or links an existing one to the prefab. No published layout changes. */
export async function addVehicle(
  api: Api,
  { name, reference, prefab }: ProjectPrefab & { prefab: Prefab },
  shape: VehicleShape,
  existing?: Model,
): Promise<ModelDetail> {
  const seen = { path: reference, offsets: offsetsSeenIn(prefab), appearance: shape.layout.appearance };
  if (existing?.published) return api.models.setPrefab({ id: existing.id, ...seen });
  await storeShape(api, shape);
  const startingLayout = shape.layout;
  if (!existing) return api.models.create({ name, startingLayout, prefab: seen });
  const { startingLayout: own, prefab: before } = await api.models.get({ id: existing.id });
  const cameFromProject = !own || (before?.appearance && isSameShape(own.appearance, before.appearance));
  return api.models.setPrefab({ id: existing.id, ...seen, ...(cameFromProject && { startingLayout }) });
}
