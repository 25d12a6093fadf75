import type { AuditAction } from "@/lib/api/audit-actions";
import type { Named } from "@/lib/api/contract/refs";
import type { Change } from "@/lib/server/core/changes/write";
import {
  asText,
  coalesce,
  columnsOf,
  computed,
  derived,
  nullable,
  pick,
  query,
  type RowOf,
} from "@/lib/server/core/database/select";
import { instant, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import type { IntervalTable } from "./interval-columns";
import { sameGrant } from "./intervals";

/** An interval that a removal ended and that cannot start again. */
export interface Obstacle {
  table: IntervalTable;
  id: number;
  sentence: string;
}

const vehicles = columnsOf("Vehicle", "v");

const COLUMNS = {
  ...pick(derived<Obstacle>("i"), "table", "id"),
  vehicle: nullable(coalesce(vehicles.plate, vehicles.id)),
  character: nullable(columnsOf("Character", "c").name),
  group: nullable(columnsOf("Group", "p").name),
  level: nullable(asText(columnsOf("Grant", "i").level)),
  formerOwner: nullable(derived<Named>("former").name),
  owner: nullable(derived<Named>("present").name),
};
type Row = RowOf<typeof COLUMNS>;

const CAUSES = {
  expired: () => "it has run out",
  vehicleRemoved: ({ vehicle }: Row): string => `${vehicle} has been removed`,
  characterRemoved: ({ character }: Row): string => `${character} has been removed`,
  groupRemoved: ({ group }: Row): string => `${group} has been removed`,
  changedHands: ({ vehicle, owner }: Row): string =>
    owner ? `${vehicle} has since gone to ${owner}` : `${vehicle} has changed hands since`,
  ownerRemoved: ({ formerOwner }: Row): string => `its owner, ${formerOwner}, has been removed`,
  locksChanged: () => "the locks have been changed since",
  allRevoked: ({ character }: Row): string => `everything has since been revoked from ${character}`,
  superseded: () => "a newer one has taken its place",
};

function titleOf({ table, vehicle, character, group, level }: Row): string {
  if (table === "Ownership") return `${character ?? group}’s ownership of ${vehicle}`;
  if (table === "Membership") return `${character}’s membership of ${group}`;
  return `The ${level} grant of ${character ?? group} on ${vehicle}`;
}

/** The owner in an ownership, as one value for both kinds: a group may have the id of a character. */
const ownerKey = (ownership: string): Sql =>
  raw(`coalesce('character ' || ${ownership}."characterId", 'group ' || ${ownership}."groupId")`);

const ownerIn = (ownership: string): Sql => sql`LATERAL (
  SELECT ${ownerKey(ownership)} AS id, name, "removedAt" FROM "Character" WHERE id = ${raw(ownership)}."characterId"
  UNION ALL SELECT ${ownerKey(ownership)}, name, "removedAt" FROM "Group" WHERE id = ${raw(ownership)}."groupId")`;

/** Checks, one by one, the intervals that a removal ended. Call it once the removed row is back. */
export async function findObstacles({ tx, at }: Change, removal: number): Promise<Obstacle[]> {
  // A later change and its own undo cancel out.
  const since = (which: Sql): Sql => sql`EXISTS (
    SELECT FROM "AuditEntry" e WHERE ${which} AND e.number > ${removal} AND coalesce(e.undoes, 0) < ${removal}
      AND NOT EXISTS (SELECT FROM "AuditEntry" undoing WHERE undoing.undoes = e.number))`;
  const doneTo = (subject: string, action: AuditAction): Sql =>
    since(sql`e.action = ${action} AND e."subjectId" = ${raw(subject)}`);
  const otherIsNewer = since(sql`e.number = other."startedIn"`);

  const cause = computed<keyof typeof CAUSES>(sql`
    CASE
      WHEN i."expiresAt" <= ${instant(at)} THEN 'expired'
      WHEN v."removedAt" IS NOT NULL THEN 'vehicleRemoved'
      WHEN c."removedAt" IS NOT NULL THEN 'characterRemoved'
      WHEN p."removedAt" IS NOT NULL THEN 'groupRemoved'
      WHEN present.id IS DISTINCT FROM (CASE WHEN was."endedIn" IS DISTINCT FROM ${removal} THEN former.id END) OR EXISTS (
        SELECT FROM "Ownership" other
        WHERE other."vehicleId" = v.id AND ${ownerKey("other")} IS DISTINCT FROM former.id AND ${otherIsNewer}
      ) THEN 'changedHands'
      WHEN former."removedAt" IS NOT NULL THEN 'ownerRemoved'
      WHEN i."table" = 'Ownership' THEN NULL
      WHEN ${doneTo("v.id", "vehicle.change-locks")} THEN 'locksChanged'
      WHEN ${doneTo("c.id", "character.revoke-everything")} THEN 'allRevoked'
      WHEN EXISTS (SELECT FROM "Grant" other WHERE ${sameGrant("other", "i")} AND (other."endedAt" IS NULL OR ${otherIsNewer}))
        OR EXISTS (
          SELECT FROM "Membership" other
          WHERE other."groupId" = p.id AND other."characterId" = c.id AND (other."endedAt" IS NULL OR ${otherIsNewer})
        ) THEN 'superseded'
    END`);

  const rows = await query(
    tx,
    { ...COLUMNS, cause },
    (list) => sql`
    SELECT * FROM (
      SELECT ${list}
      FROM (
        SELECT 'Grant' AS "table", id, "vehicleId", "characterId", "groupId", level, "expiresAt" FROM "Grant"
        WHERE "endedIn" = ${removal} AND coalesce("expiresAt", 'infinity') > "endedAt"
        UNION ALL SELECT 'Ownership', id, "vehicleId", "characterId", "groupId", NULL, NULL FROM "Ownership" WHERE "endedIn" = ${removal}
        UNION ALL SELECT 'Membership', id, NULL, "characterId", "groupId", NULL, NULL FROM "Membership" WHERE "endedIn" = ${removal}
      ) i
      LEFT JOIN "Vehicle" v ON v.id = i."vehicleId"
      LEFT JOIN "Character" c ON c.id = i."characterId"
      LEFT JOIN "Group" p ON p.id = i."groupId"
      LEFT JOIN "Ownership" was ON was."vehicleId" = v.id AND was."startedIn" < ${removal} AND coalesce(was."endedIn", ${removal}) >= ${removal}
      LEFT JOIN ${ownerIn("was")} former ON true
      LEFT JOIN "Ownership" owns ON owns."vehicleId" = v.id AND owns."endedAt" IS NULL
      LEFT JOIN ${ownerIn("owns")} present ON true
    ) judged WHERE cause IS NOT NULL ORDER BY "table" DESC, vehicle, "group", character, id`,
  );
  return rows.map((row) => ({
    table: row.table,
    id: row.id,
    sentence: `${titleOf(row)} cannot come back: ${CAUSES[row.cause](row)}.`,
  }));
}
