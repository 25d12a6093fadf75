// An impound suspends all access to a vehicle, and leaves its owner and grants as they are.
import type { VehicleRef } from "@/lib/api/contract/refs";
import type { Impound } from "@/lib/api/contract/vehicles";
import type { Change, Entry, Unchanged } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { columnsOf, iso, object, pick, subquery, type Expression } from "@/lib/server/core/database/select";
import { sql, type Sql } from "@/lib/server/core/database/sql";
import { conflict } from "@/lib/server/core/errors";
import { endImpounds, startImpounds } from "./intervals";
import { requireVehicle } from "./lookup";
import { intervalEntry } from "./undo/intervals-of";
import { vehicleName } from "./wording";

const i = columnsOf("Impound", "impound");
const ofVehicle = (vehicleId: Sql): Sql =>
  sql`FROM "Impound" impound WHERE ${i.endedAt} IS NULL AND ${i.vehicleId} = ${vehicleId}`;

export function isImpounded(vehicleId: Sql): Sql {
  return sql`EXISTS (SELECT ${ofVehicle(vehicleId)})`;
}

export function impoundColumn(vehicleId: Sql): Expression<Impound | null> {
  return subquery(object({ ...pick(i, "reason", "impoundedBy"), since: iso(i.since) }), ofVehicle(vehicleId));
}

/** For whatever would sell or lend a vehicle. `field` is the input that named it. */
export async function checkIsNotImpounded(tx: Tx, vehicle: VehicleRef, refused: string, field?: string): Promise<void> {
  const impound = await tx.impound.findFirst({ where: { vehicleId: vehicle.id, endedAt: null } });
  if (impound)
    throw conflict(
      `${vehicleName(vehicle)} is impounded (${impound.reason}), and cannot ${refused} until it is released.`,
      field,
    );
}

export async function impoundVehicle(
  change: Change,
  { id, reason = "" }: { id: string; reason?: string },
): Promise<Entry | Unchanged> {
  const name = vehicleName(await requireVehicle(change.tx, id));
  if ((await startImpounds(change, [{ vehicleId: id, reason }])) === 0)
    return { unchanged: `${name} is impounded already.` };
  return intervalEntry(change, { action: "vehicle.impound", subjectId: id, summary: `Impounded ${name}.`, reason });
}

export async function releaseImpound(
  change: Change,
  { id, reason }: { id: string; reason?: string },
): Promise<Entry | Unchanged> {
  const name = vehicleName(await requireVehicle(change.tx, id));
  if ((await endImpounds(change, sql`i."vehicleId" = ${id}`)) === 0) return { unchanged: `${name} is not impounded.` };
  const summary = `Released ${name} from impound.`;
  return intervalEntry(change, { action: "vehicle.release-impound", subjectId: id, summary, reason });
}
