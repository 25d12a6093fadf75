// Who owns a vehicle now. `setOwners` in intervals.ts is the one writer.
import type { Grantee, Named } from "@/lib/api/contract/refs";
import type { Tx } from "@/lib/server/core/database/database";
import { idsMatching, matchesSearch } from "@/lib/server/core/database/search";
import { columnsOf, count, literal, selectOne, subquery, type Expression } from "@/lib/server/core/database/select";
import { all, sql, type Sql } from "@/lib/server/core/database/sql";
import { named } from "./columns";

const o = columnsOf("Ownership", "o");
const CURRENT = sql`FROM "Ownership" o WHERE ${o.endedAt} IS NULL`;
const ofVehicle = (vehicleId: Sql): Sql => sql`${CURRENT} AND ${o.vehicleId} = ${vehicleId}`;

/** As with a grant, a character or a group. */
export type Owner = Grantee;
type OwnerKey = "characterId" | "groupId";

export async function ownerOf(tx: Tx, vehicleId: string): Promise<Owner | null> {
  const id = literal(vehicleId);
  const { character, group } = await selectOne(tx, { character: ownerColumn(id), group: ownerGroupColumn(id) });
  return character ? { type: "character", ...character } : group && { type: "group", ...group };
}

export async function vehiclesOwnedBy(tx: Tx, key: OwnerKey, ids: string[]): Promise<string[]> {
  const owned = await tx.ownership.findMany({
    where: { [key]: { in: ids }, endedAt: null },
    select: { vehicleId: true },
  });
  return owned.map(({ vehicleId }) => vehicleId);
}

export function ownerColumn(vehicleId: Sql): Expression<Named | null> {
  return subquery(named("Character", o.characterId), ofVehicle(vehicleId));
}

export function ownerGroupColumn(vehicleId: Sql): Expression<Named | null> {
  return subquery(named("Group", o.groupId), ofVehicle(vehicleId));
}

export function ownerIdColumn(vehicleId: Sql): Expression<string | null> {
  return subquery(o.characterId, ofVehicle(vehicleId));
}

export function ownedCountColumn(ownerId: Sql, key: OwnerKey = "characterId"): Expression<number> {
  return count(sql`${CURRENT} AND ${o[key]} = ${ownerId}`);
}

export function hasOwner(vehicleId: Sql): Sql {
  return sql`EXISTS (SELECT ${ofVehicle(vehicleId)})`;
}

export function isOwnedBy(vehicleId: Sql, ownerId: string, key: OwnerKey = "characterId"): Sql {
  return sql`EXISTS (SELECT ${ofVehicle(vehicleId)} AND ${o[key]} = ${ownerId})`;
}

/** The ids of the vehicles whose owners a search finds. */
export function idsWithOwnerMatching(search: string): Sql {
  return sql`SELECT ${o.vehicleId} ${CURRENT} AND ${o.characterId} IN (${idsMatching("Character", search)})
    UNION ALL SELECT ${o.vehicleId} ${CURRENT} AND ${o.groupId} IN (SELECT id FROM "Group" p WHERE ${all(matchesSearch(columnsOf("Group", "p").search, search))})`;
}
