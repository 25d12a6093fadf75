import type { Receipt } from "@/lib/api/contract/base";
import type { Layout, ModelDetail, SeenPrefab } from "@/lib/api/contract/models";
import { checkVersion, describeName } from "@/lib/server/core/changes/versions";
import { write, type Writer } from "@/lib/server/core/changes/write";
import { searchText } from "@/lib/server/core/database/search";
import { conflict } from "@/lib/server/core/errors";
import { restoration } from "@/lib/server/fleet/demo-rows";
import { checkModelNameIsFree, requireModel } from "@/lib/server/fleet/lookup";
import { counted } from "@/lib/server/fleet/wording";
import { checkPrefabIsFree, linkPrefab } from "./prefabs";
import { judge } from "./publication";
import { readModel } from "./read";
import { addModel, removeModels, touchVehiclesOf } from "./rows";

export async function createModel(
  writer: Writer,
  { name, startingLayout, prefab }: { name: string; startingLayout?: Layout; prefab?: SeenPrefab },
): Promise<ModelDetail> {
  const id = crypto.randomUUID();
  const judgement = startingLayout && (await judge(writer.store.db, startingLayout));
  await write(writer, async (change) => {
    await addModel(change, { id, name, startingLayout, startingVerdict: judgement?.verdict });
    if (prefab) await linkPrefab(change.tx, id, prefab);
    return { action: "model.create", subjectId: id, summary: `Added the model ${name}.`, after: { name } };
  });
  return readModel(writer.store.db, id, writer.caller);
}

export async function renameModel(
  writer: Writer,
  { id, name, version }: { id: string; name: string; version?: number },
): Promise<ModelDetail> {
  await write(writer, async (change) => {
    const row = await requireModel(change.tx, id);
    await checkVersion(change.tx, "VehicleModel", {
      version,
      row,
      wanted: { name },
      read: () => readModel(change.tx, id, writer.caller),
      describe: describeName,
    });
    const before = { name: row.name };
    if (name === before.name) return { unchanged: "Nothing changed." };
    await checkModelNameIsFree(change.tx, name, id);
    await change.tx.vehicleModel.update({ where: { id }, data: { name, search: searchText(name) } });
    await touchVehiclesOf(change, id);
    const summary = `Renamed the model ${before.name} to ${name}.`;
    return { action: "model.update", subjectId: id, summary, before, after: { name } };
  });
  return readModel(writer.store.db, id, writer.caller);
}

export function removeModel(writer: Writer, id: string, reason?: string): Promise<Receipt> {
  return write(writer, async (change) => {
    const { name, removedAt } = await requireModel(change.tx, id, { orRemoved: true });
    if (removedAt) return { unchanged: `${name} was removed already.` };
    const vehicles = await change.tx.vehicle.count({ where: { modelId: id, removedAt: null } });
    if (vehicles > 0) {
      throw conflict(`${name} is the model of ${counted(vehicles, "vehicle")}. It can be removed once it has none.`);
    }
    await removeModels(change, [id]);
    return { action: "model.remove", subjectId: id, summary: `Removed the model ${name}.`, reason, before: { name } };
  });
}

export function restoreModel(writer: Writer, id: string): Promise<Receipt> {
  return write(writer, async ({ tx }) => {
    const { name, removedAt, prefabPath } = await requireModel(tx, id, { orRemoved: true });
    if (!removedAt) return { unchanged: `${name} has not been removed.` };
    await checkModelNameIsFree(tx, name);
    if (prefabPath) await checkPrefabIsFree(tx, prefabPath, id);
    await tx.vehicleModel.update({ where: { id }, data: await restoration(tx) });
    return { action: "model.restore", subjectId: id, summary: `Restored the model ${name}.`, after: { name } };
  });
}
