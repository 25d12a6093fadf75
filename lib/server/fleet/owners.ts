// Who owns a vehicle now. `setOwners` in intervals.ts is the one writer.
import type { Named } from "@/lib/api/contract/refs";
import type { Tx } from "@/lib/server/core/database/database";
import { idsMatching } from "@/lib/server/core/database/search";
import { columnsOf, count, subquery, type Expression } from "@/lib/server/core/database/select";
import { sql, type Sql } from "@/lib/server/core/database/sql";
import { named } from "./columns";

const o = columnsOf("Ownership", "o");
const CURRENT = sql`FROM "Ownership" o WHERE ${o.endedAt} IS NULL`;
const ofVehicle = (vehicleId: Sql): Sql => sql`${CURRENT} AND ${o.vehicleId} = ${vehicleId}`;

export function ownerOf(tx: Tx, vehicleId: string): Promise<Named | null> {
  return tx.character.findFirst({
    where: { ownerships: { some: { vehicleId, endedAt: null } } },
    select: { id: true, name: true },
  });
}

export async function vehiclesOwnedBy(tx: Tx, characterIds: string[]): Promise<string[]> {
  const owned = await tx.ownership.findMany({
    where: { characterId: { in: characterIds }, endedAt: null },
    select: { vehicleId: true },
  });
  return owned.map(({ vehicleId }) => vehicleId);
}

export function ownerColumn(vehicleId: Sql): Expression<Named | null> {
  return subquery(named("Character", o.characterId), ofVehicle(vehicleId));
}

export function ownerIdColumn(vehicleId: Sql): Expression<string | null> {
  return subquery(o.characterId, ofVehicle(vehicleId));
}

export function ownedCountColumn(characterId: Sql): Expression<number> {
  return count(sql`${CURRENT} AND ${o.characterId} = ${characterId}`);
}

export function hasOwner(vehicleId: Sql): Sql {
  return sql`EXISTS (SELECT ${ofVehicle(vehicleId)})`;
}

export function isOwnedBy(vehicleId: Sql, ownerId: string): Sql {
  return sql`EXISTS (SELECT ${ofVehicle(vehicleId)} AND ${o.characterId} = ${ownerId})`;
}

/** The ids of the vehicles whose owners a search finds. */
export function idsWithOwnerMatching(search: string): Sql {
  return sql`SELECT ${o.vehicleId} ${CURRENT} AND ${o.characterId} IN (${idsMatching("Character", search)})`;
}
