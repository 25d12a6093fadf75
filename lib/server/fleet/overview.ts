import type { Overview } from "@/lib/api/contract/system";
import type { Db } from "@/lib/server/core/database/database";
import { everyRow } from "@/lib/server/core/database/keyset";
import { count, selectOne } from "@/lib/server/core/database/select";
import { sql } from "@/lib/server/core/database/sql";
import { characterRows } from "./characters";
import { grantRows } from "./grant-list";
import { vehicleRows } from "./vehicle-list";

type Totals = Omit<Overview, "disagreements" | "grantsEndingSoon">;

const counted = new WeakMap<Db, { change: string; totals: Totals }>();

export async function readOverview(db: Db): Promise<Omit<Overview, "disagreements">> {
  const [totals, ending] = await Promise.all([
    totalsOf(db),
    selectOne(db, { grantsEndingSoon: count(everyRow(grantRows({ status: "ending" }))) }),
  ]);
  return { ...totals, ...ending };
}

/** Counting a large fleet takes as long as the rest of the page, and only a change alters the result. */
async function totalsOf(db: Db): Promise<Totals> {
  const { epoch, number } = await db.changeCounter.findFirstOrThrow();
  const change = `${epoch} ${number}`;
  const last = counted.get(db);
  if (last?.change === change) return last.totals;
  const totals = await selectOne(db, {
    vehicles: count(everyRow(vehicleRows({}))),
    characters: count(everyRow(characterRows({}))),
    groups: count(sql`FROM "Group" WHERE "removedAt" IS NULL`),
    unownedVehicles: count(everyRow(vehicleRows({ status: "unowned" }))),
    unsortedVehicles: count(everyRow(vehicleRows({ status: "unsorted" }))),
    impoundedVehicles: count(everyRow(vehicleRows({ status: "impounded" }))),
    modelsWithoutLayout: count(sql`FROM "VehicleModel" WHERE "removedAt" IS NULL AND "publishedId" IS NULL`),
  });
  counted.set(db, { change, totals });
  return totals;
}
