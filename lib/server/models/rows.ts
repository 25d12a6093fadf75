// Writes of models, shared by the pages and the demo.
import type { Layout } from "@/lib/api/contract/models";
import type { Verdict } from "@/lib/layout/verdict";
import type { Change } from "@/lib/server/core/changes/write";
import { searchText } from "@/lib/server/core/database/search";
import { checkModelNameIsFree } from "@/lib/server/fleet/lookup";

interface NewModel {
  id?: string;
  name: string;
  startingLayout?: Layout;
  startingVerdict?: Verdict;
  demo?: boolean;
}

/** Returns its id. */
export async function addModel({ tx, at }: Change, model: NewModel): Promise<string> {
  await checkModelNameIsFree(tx, model.name);
  const { id } = await tx.vehicleModel.create({ data: { ...model, search: searchText(model.name), createdAt: at } });
  return id;
}

export async function removeModels({ tx, at, number }: Change, ids: string[]): Promise<void> {
  await tx.vehicleModel.updateMany({
    where: { id: { in: ids }, removedAt: null },
    data: { removedAt: at, removedIn: number },
  });
}

/** Tells hosts that the vehicles of a model have changed with it. Returns how many there are. */
export async function touchVehiclesOf({ tx, vehicles }: Change, modelId: string): Promise<number> {
  const rows = await tx.vehicle.findMany({ where: { modelId, removedAt: null }, select: { id: true } });
  for (const { id } of rows) vehicles.add(id);
  return rows.length;
}
