import type { AccessFacts, GrantFact } from "@/lib/access/decide";
import type { Db } from "@/lib/server/core/database/database";

/** Only open rows are read. They count as begun, even where this machine's clock is behind the database's. */
const OPEN = { from: 0, to: null };

/** A cache key for a character and a vehicle. NUL separates them because no id can hold one. */
export const pairOf = (who: string, vehicle: string): string => `${who}\0${vehicle}`;

/** What `decide` needs to answer for the present, for many pairs at once. */
export async function readAccessFacts(db: Db, pairs: string[]): Promise<Map<string, AccessFacts>> {
  const asked = pairs.map((pair) => pair.split("\0") as [who: string, vehicle: string]);
  const characterId = { in: [...new Set(asked.map(([who]) => who))] };
  const vehicleId = { in: [...new Set(asked.map(([, vehicle]) => vehicle))] };
  const include = { group: { select: { id: true, name: true } } };
  const [ownerships, impounds, memberships] = await Promise.all([
    db.ownership.findMany({ where: { vehicleId, endedAt: null }, include }),
    db.impound.findMany({ where: { vehicleId, endedAt: null } }),
    db.membership.findMany({ where: { characterId, endedAt: null } }),
  ]);
  const groupId = { in: [...new Set(memberships.map((row) => row.groupId))] };
  const grants = await db.grant.findMany({
    where: { vehicleId, endedAt: null, OR: [{ characterId }, { groupId }] },
    include,
  });

  const ownershipsOf = groupBy(ownerships, (row) => row.vehicleId);
  const impoundsOf = groupBy(impounds, (row) => row.vehicleId);
  const membershipsOf = groupBy(memberships, (row) => row.characterId);
  const grantsOn = groupBy(grants, (row) => row.vehicleId);
  return new Map(
    asked.map(([who, vehicle]) => [
      pairOf(who, vehicle),
      {
        ownerships: (ownershipsOf.get(vehicle) ?? [])
          .filter((row) => row.group || row.characterId === who)
          .map(({ group }) => ({ ...OPEN, group })),
        impounds: (impoundsOf.get(vehicle) ?? []).map((row) => ({ ...row, ...OPEN, since: +row.since })),
        memberships: (membershipsOf.get(who) ?? []).map(({ groupId }) => ({ ...OPEN, groupId })),
        grants: (grantsOn.get(vehicle) ?? [])
          .filter((row) => row.group || row.characterId === who)
          .map((row): GrantFact => ({ ...row, ...OPEN, expiresAt: row.expiresAt && +row.expiresAt })),
      },
    ]),
  );
}

function groupBy<Row>(rows: Row[], keyOf: (row: Row) => string): Map<string, Row[]> {
  const groups = new Map<string, Row[]>(rows.map((row) => [keyOf(row), []]));
  for (const row of rows) groups.get(keyOf(row))!.push(row);
  return groups;
}
