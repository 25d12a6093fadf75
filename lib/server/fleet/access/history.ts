import type { AccessFacts, Removal } from "@/lib/access/decide";
import type { AuditAction } from "@/lib/api/audit-actions";
import type { Named, VehicleRef } from "@/lib/api/contract/refs";
import type { Tx } from "@/lib/server/core/database/database";
import { raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { named, vehicleRef } from "@/lib/server/fleet/columns";

export interface History extends AccessFacts {
  now: number;
  character: Named | null;
  vehicle: VehicleRef | null;
}

const ms = (column: string): Sql => raw(`floor(extract(epoch FROM ${column}) * 1000)::float8`);

/** All that was recorded between a character and a vehicle. One statement, so that it is one moment of the database. */
export async function readHistory(
  tx: Tx,
  { characterId, vehicleId }: { characterId: string; vehicleId: string },
  withReasons: boolean,
): Promise<History> {
  const cause = sql`'actor', e."actorName", 'reason', ${raw(withReasons ? "e.reason" : "''")}`;
  const interval = sql`'from', ${ms(`"startedAt"`)}, 'to', ${ms(`"endedAt"`)}, 'closedBy', (
    SELECT json_build_object(${cause}, 'removed',
      CASE WHEN e.action IN ('character.remove', 'vehicle.remove', 'group.remove') THEN split_part(e.action, '.', 1) END)
    FROM "AuditEntry" e WHERE e.number = "endedIn")`;

  /** The row knows only of a removal that still stands. The log has the earlier ones. */
  function removals(of: Removal["of"], table: "Character" | "Vehicle", id: string): Sql {
    const [remove, restore]: AuditAction[] = [`${of}.remove`, `${of}.restore`];
    const restoredAt = `(SELECT min(back.at) FROM "AuditEntry" back
      WHERE back.undoes = e.number OR (back."subjectId" = thing.id AND back.action = '${restore}' AND back.number > e.number))`;
    return sql`
      SELECT json_build_object('of', ${of}::text, ${cause}, 'from', ${ms("e.at")},
        'to', CASE WHEN e.number IS DISTINCT FROM thing."removedIn" THEN ${ms(restoredAt)} END) AS removal
      FROM ${raw(`"${table}"`)} thing
      JOIN "AuditEntry" e ON e.number = thing."removedIn" OR (e."subjectId" = thing.id AND e.action = ${remove})
      WHERE thing.id = ${id} AND (e.number = thing."removedIn" OR ${raw(restoredAt)} IS NOT NULL)`;
  }

  const [history] = await tx.$queryRaw<History[]>`
    SELECT ${ms("greatest(clock_timestamp(), counter.at)")} AS now,
      ${named("Character", "asked.character")} AS character, ${vehicleRef("asked.vehicle")} AS vehicle,
      (SELECT coalesce(json_agg(json_build_object(${interval}, 'since', ${ms("since")})), '[]')
       FROM "Ownership" WHERE "vehicleId" = asked.vehicle AND "characterId" = asked.character) AS ownerships,
      (SELECT coalesce(json_agg(json_build_object(${interval}, 'groupId', "groupId")), '[]')
       FROM "Membership" WHERE "characterId" = asked.character) AS memberships,
      (SELECT coalesce(json_agg(json_build_object(${interval}, 'id', g.id, 'level', level,
         'group', ${named("Group", `g."groupId"`)}, 'expiresAt', ${ms(`"expiresAt"`)}, 'givenBy', "givenBy", 'reason', reason,
         'ending', ending, 'endedBy', "endedBy") ORDER BY g.id), '[]')
       FROM "Grant" g WHERE "vehicleId" = asked.vehicle AND coalesce("characterId", asked.character) = asked.character) AS grants,
      (SELECT coalesce(json_agg(removal), '[]')
       FROM (${removals("character", "Character", characterId)} UNION ALL ${removals("vehicle", "Vehicle", vehicleId)}) either) AS removals
    FROM "ChangeCounter" counter, (SELECT ${characterId}::text AS character, ${vehicleId}::text AS vehicle) asked`;
  return history!;
}
