import type { Overview } from "@/lib/api/contract/system";
import type { Tx } from "@/lib/server/core/database/database";
import { everyRow } from "@/lib/server/core/database/keyset";
import { count, selectOne } from "@/lib/server/core/database/select";
import { sql } from "@/lib/server/core/database/sql";
import { characterRows } from "./characters";
import { grantRows } from "./grant-list";
import { vehicleRows } from "./vehicle-list";

export function readOverview(tx: Tx): Promise<Omit<Overview, "disagreements">> {
  return selectOne(tx, {
    vehicles: count(everyRow(vehicleRows({}))),
    characters: count(everyRow(characterRows({}))),
    groups: count(sql`FROM "Group" WHERE "removedAt" IS NULL`),
    unownedVehicles: count(everyRow(vehicleRows({ status: "unowned" }))),
    unsortedVehicles: count(everyRow(vehicleRows({ status: "unsorted" }))),
    impoundedVehicles: count(everyRow(vehicleRows({ status: "impounded" }))),
    grantsEndingSoon: count(everyRow(grantRows({ status: "ending" }))),
    modelsWithoutLayout: count(sql`FROM "VehicleModel" WHERE "removedAt" IS NULL AND "publishedId" IS NULL`),
  });
}
