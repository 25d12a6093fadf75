import type { AuditAction } from "@/lib/api/audit-actions";
import type { Tx } from "@/lib/server/core/database/database";
import type { AuditEntry } from "@/lib/server/core/database/generated/client";
import { columnsOf, pick, query } from "@/lib/server/core/database/select";
import { raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { sameGrant } from "@/lib/server/fleet/intervals";

type LaterChange = Pick<AuditEntry, "number" | "actorName" | "summary">;

/**
 * The first later change that an undo would overwrite or contradict. A later change and its own undo cancel out, so that
 * changes can be undone in turn, newest first.
 */
export async function conflictingChange(tx: Tx, number: number): Promise<LaterChange | undefined> {
  const touched = (table: string): Sql =>
    sql`SELECT * FROM ${raw(`"${table}"`)} WHERE "startedIn" = ${number} OR "endedIn" = ${number}`;
  const changesOf = raw(`unnest(ARRAY[other."startedIn", other."endedIn"])`);
  const selected = pick(columnsOf("AuditEntry", "entry"), "number", "actorName", "summary");
  const [later] = await query(
    tx,
    selected,
    (list) => sql`
    WITH owners AS (${touched("Ownership")}), grants AS (${touched("Grant")}), members AS (${touched("Membership")}),
    impounds AS (${touched("Impound")}),
    returning_rows AS (
      SELECT "vehicleId", "characterId", "groupId" FROM owners WHERE "endedIn" = ${number}
      UNION SELECT "vehicleId", "characterId", "groupId" FROM grants WHERE "endedIn" = ${number}
      UNION SELECT NULL, "characterId", "groupId" FROM members WHERE "endedIn" = ${number}
    ),
    candidates (number) AS (
      -- The same grant or membership changed again.
      SELECT ${changesOf} FROM grants JOIN "Grant" other ON ${sameGrant("other", "grants")}
      UNION SELECT ${changesOf} FROM members JOIN "Membership" other USING ("groupId", "characterId")
      UNION SELECT ${changesOf} FROM impounds JOIN "Impound" other USING ("vehicleId")
      -- An impound would come back on a vehicle that has since changed hands, or been removed.
      UNION SELECT ${changesOf} FROM impounds JOIN "Ownership" other USING ("vehicleId") WHERE impounds."endedIn" = ${number}
      UNION SELECT v."removedIn" FROM impounds JOIN "Vehicle" v ON v.id = impounds."vehicleId"
      -- An impounded vehicle cannot change hands, though a removed owner may return to it.
      UNION SELECT other."startedIn" FROM owners JOIN "Impound" standing USING ("vehicleId") JOIN "Impound" other USING ("vehicleId")
      WHERE standing."endedAt" IS NULL AND other.since = standing.since
        AND (SELECT action FROM "AuditEntry" WHERE number = ${number}) NOT LIKE '%.remove'
      -- The vehicle changed hands, or its new owner has given grants.
      UNION SELECT ${changesOf} FROM "Ownership" other WHERE "vehicleId" IN (SELECT "vehicleId" FROM owners UNION SELECT "vehicleId" FROM grants)
      -- A grant that was ended and has run out since can no longer be undone, so it does not count.
      UNION SELECT other."startedIn" FROM owners JOIN "Grant" other USING ("vehicleId")
      WHERE other."endedAt" IS NULL OR coalesce(other."expiresAt", 'infinity') > now()
      -- What would come back has since been removed, or locked out.
      UNION SELECT "removedIn" FROM "Vehicle" WHERE id IN (SELECT "vehicleId" FROM returning_rows)
      UNION SELECT "removedIn" FROM "Character" WHERE id IN (SELECT "characterId" FROM returning_rows)
      UNION SELECT "removedIn" FROM "Group" WHERE id IN (SELECT "groupId" FROM returning_rows)
      UNION SELECT number FROM "AuditEntry" WHERE action = ${"vehicle.change-locks" satisfies AuditAction} AND "subjectId" IN (SELECT "vehicleId" FROM returning_rows)
      UNION SELECT number FROM "AuditEntry" WHERE action = ${"character.revoke-everything" satisfies AuditAction} AND "subjectId" IN (SELECT "characterId" FROM returning_rows)
    )
    SELECT ${list} FROM "AuditEntry" entry JOIN candidates USING (number)
    WHERE number > ${number} AND coalesce(undoes, 0) < ${number} AND NOT EXISTS (SELECT FROM "AuditEntry" WHERE undoes = entry.number)
    ORDER BY number LIMIT 1`,
  );
  return later;
}
