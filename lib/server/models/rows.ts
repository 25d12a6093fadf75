// Writes of models, shared by the pages and the demo.
import type { Layout } from "@/lib/api/contract/models";
import type { Verdict } from "@/lib/layout/verdict";
import type { Change } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { searchText } from "@/lib/server/core/database/search";
import { conflict } from "@/lib/server/core/errors";

interface NewModel {
  id?: string;
  name: string;
  startingLayout?: Layout;
  startingVerdict?: Verdict;
  demo?: boolean;
}

/** Hosts and sheets name a model by its name, so no two share one, in any case. */
export async function checkNameIsFree(tx: Tx, name: string, forId?: string): Promise<void> {
  const twin = await tx.vehicleModel.findFirst({ where: { search: searchText(name), removedAt: null } });
  if (twin && twin.id !== forId) throw conflict(`There is a model called ${twin.name} already.`, "name");
}

/** Returns its id. */
export async function addModel({ tx, at }: Change, model: NewModel): Promise<string> {
  await checkNameIsFree(tx, model.name);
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
