import type { Named } from "@/lib/api/contract/refs";
import type { Offsets } from "@/lib/vehicle/offsets";
import type { Tx } from "@/lib/server/core/database/database";
import { effectiveOffsets, overridesOf } from "@/lib/server/fleet/vehicle-list";
import type { Body } from "@/lib/space/body";

export interface LaidOutVehicle {
  id: string;
  plate: string | null;
  demo: boolean;
  removed: boolean;
  model: Named | null;
  offsets: Offsets | null;
  body: Body | null;
}

/** Many vehicles with their effective offsets. Ids that the fleet lacks are left out. */
export async function readLaidOutVehicles(tx: Tx, ids: string[]): Promise<LaidOutVehicle[]> {
  const rows = await tx.vehicle.findMany({ where: { id: { in: ids } }, orderBy: { id: "asc" } });
  const modelRows = await tx.vehicleModel.findMany({
    where: { id: { in: [...new Set(rows.flatMap(({ modelId }) => modelId ?? []))] } },
    select: { id: true, name: true, published: { select: { offsets: true, body: true } } },
  });
  const models = new Map(modelRows.map((model) => [model.id, model]));
  return rows.map((row) => {
    const model = models.get(row.modelId ?? "");
    return {
      id: row.id,
      plate: row.plate,
      demo: row.demo,
      removed: row.removedAt !== null,
      model: model ? { id: model.id, name: model.name } : null,
      offsets: effectiveOffsets(model?.published?.offsets as Offsets | undefined, overridesOf(row)),
      body: (model?.published?.body as Body | undefined) ?? null,
    };
  });
}

type Described = Pick<LaidOutVehicle, "id" | "plate" | "model" | "offsets">;

/** Vehicles as a feed sends them, with its own form of their access. The demo's host is sent no real ones. */
export async function readForFeed<Access extends { id: string }>(
  tx: Tx,
  ids: string[],
  readAccess: (tx: Tx, ids: string[]) => Promise<Access[]>,
  demoOnly: boolean,
): Promise<{ vehicles: (Described & Access)[]; removed: string[] }> {
  if (ids.length === 0) return { vehicles: [], removed: [] };
  const access = new Map((await readAccess(tx, ids)).map((row) => [row.id, row]));
  const vehicles = (await readLaidOutVehicles(tx, ids))
    .filter(({ removed, demo }) => !removed && (demo || !demoOnly))
    .map(({ id, plate, model, offsets }) => ({ plate, model, offsets, ...access.get(id)! }));
  const sent = new Set(vehicles.map(({ id }) => id));
  return { vehicles, removed: ids.filter((id) => !sent.has(id)) };
}
