import type { Page } from "@/lib/api/contract/base";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage } from "@/lib/server/core/database/keyset";
import { iso, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { named } from "@/lib/server/fleet/columns";
import { GRANT_IN_FORCE } from "@/lib/server/fleet/intervals";

/**
 * A row for each way in which a character has access to a vehicle now, with groups flattened: `"vehicleId"`,
 * `"characterId"`, `type`, `level`, `"grantId"`, `"groupId"`, `"expiresAt"` and `reason`. It is `decide` for lists,
 * and a property test holds the two together.
 */
export const CURRENT_ACCESS = sql`(
  SELECT "vehicleId", "characterId", 'owner' AS type, 'Drive'::"Level" AS level,
         NULL::int AS "grantId", NULL::text AS "groupId", NULL::timestamptz AS "expiresAt", '' AS reason
  FROM "Ownership" WHERE "endedAt" IS NULL
  UNION ALL
  SELECT g."vehicleId", g."characterId", 'grant', g.level, g.id, NULL, g."expiresAt", g.reason
  FROM "Grant" g WHERE g."characterId" IS NOT NULL AND ${GRANT_IN_FORCE}
  UNION ALL
  SELECT g."vehicleId", m."characterId", 'group', g.level, g.id, g."groupId", g."expiresAt", g.reason
  FROM "Grant" g JOIN "Membership" m ON m."groupId" = g."groupId" AND m."endedAt" IS NULL WHERE ${GRANT_IN_FORCE}
)`;

/** Orders rows `a` of CURRENT_ACCESS. */
export const STRONGEST_FIRST = raw(
  `a.type = 'owner' DESC, a.level DESC, a."expiresAt" DESC NULLS FIRST, a.type, a."grantId"`,
);

interface Side {
  table: "Vehicle" | "Character";
  column: "vehicleId" | "characterId";
}
export const VEHICLES: Side = { table: "Vehicle", column: "vehicleId" };
export const CHARACTERS: Side = { table: "Character", column: "characterId" };

/** For one vehicle or character, a page of the other side (`other`), each with its level and the sources of it. */
export function accessPage<Item>(
  tx: Tx,
  own: Side,
  other: Side,
  ref: Sql,
  input: { id: string; cursor?: string; limit: number },
): Promise<Page<Item>> {
  const ownRows = sql`FROM ${CURRENT_ACCESS} a WHERE a.${raw(`"${own.column}"`)} = ${input.id}`;
  const pairRows = sql`${ownRows} AND a.${raw(`"${other.column}"`)} = other.id`;
  return readPage<Item>(tx, {
    ...input,
    select: sql`${ref}, (SELECT max(a.level)::text ${pairRows}) AS level, (
      SELECT json_agg(json_build_object('type', a.type, 'level', a.level, 'grantId', a."grantId", 'reason', a.reason,
        'group', ${named("Group", `a."groupId"`)}, 'expiresAt', ${iso(`a."expiresAt"`)}) ORDER BY ${STRONGEST_FIRST}) ${pairRows}) AS sources`,
    from: raw(`"${other.table}" other`),
    where: sql`other.id = ANY(ARRAY(SELECT a.${raw(`"${other.column}"`)} ${ownRows}))`,
    sort: [
      ["other.search", "text"],
      ["other.id", "text"],
    ],
  });
}
