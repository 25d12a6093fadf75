import { ENDING_SOON_DAYS, type Grant, type GrantFilter } from "@/lib/api/contract/grants";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type RowFilter } from "@/lib/server/core/database/keyset";
import { idsMatching, matchesSearch } from "@/lib/server/core/database/search";
import type { SearchAcross } from "@/lib/server/core/database/search-across";
import { all, iso, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { routes } from "@/lib/server/http/context";
import { GRANTEE, vehicleRef } from "./columns";
import { GRANT_END, GRANT_IN_FORCE } from "./intervals";

const END = raw(GRANT_END);
const RAN_OUT = sql`${END} <= coalesce(g."endedAt", now())`;

const COLUMNS = sql`g.id, g."startedIn" AS version, ${vehicleRef(`g."vehicleId"`)} AS vehicle, ${GRANTEE} AS grantee, g.level::text AS level, g.reason,
  ${iso(`g."expiresAt"`)} AS "expiresAt", ${iso(`g."givenAt"`)} AS "givenAt", g."givenBy", ${iso(`g."endedAt"`)} AS "endedAt", g."endedBy",
  CASE WHEN ${RAN_OUT} THEN 'expired' ELSE coalesce(g.ending::text, 'active') END AS status`;

const STATUSES = {
  active: GRANT_IN_FORCE,
  ending: sql`${GRANT_IN_FORCE} AND ${END} < now() + ${raw(`interval '${ENDING_SOON_DAYS} days'`)}`,
  // The first half is implied by the second, but only it can use the index.
  expired: sql`${END} <= now() AND ${RAN_OUT}`,
  ended: sql`g."endedAt" IS NOT NULL AND NOT ${RAN_OUT}`,
  all: null,
};

const SORTS = { given: [[`g."givenAt"`, "timestamptz"]], ends: [[GRANT_END, "timestamptz"]] } as const;

const SEARCHED: SearchAcross["places"] = [
  (words) => ({ column: sql`g."vehicleId"`, ids: idsMatching("Vehicle", words) }),
  (words) => ({ column: sql`g."characterId"`, ids: idsMatching("Character", words) }),
  (words) => ({ column: sql`g."groupId"`, ids: idsMatching("Group", words) }),
  (words) => ({
    column: sql`g.reason`,
    ids: sql`SELECT reason FROM "GrantReason" WHERE ${matchesSearch(sql`search`, words)}`,
  }),
];

export function grantRows({ search, vehicleId, characterId, groupId, level, status }: GrantFilter): RowFilter {
  return {
    from: sql`"Grant" g`,
    where: all(
      STATUSES[status],
      vehicleId && sql`g."vehicleId" = ${vehicleId}`,
      characterId && sql`g."characterId" = ${characterId}`,
      groupId && sql`g."groupId" = ${groupId}`,
      level && sql`g.level = ${level}::text::"Level"`,
    ),
    anyOf: search ? { search, places: SEARCHED } : [],
  };
}

export const listGrants = routes.grants.list.handler(({ input, context }) =>
  readPage<Grant>(context.app.db, {
    ...input,
    ...grantRows(input),
    select: COLUMNS,
    sort: [...SORTS[input.sort], ["g.id", "int"]],
  }),
);

export async function findGrant(tx: Tx, condition: Sql): Promise<Grant | undefined> {
  return (await tx.$queryRaw<Grant[]>`SELECT ${COLUMNS} FROM "Grant" g WHERE ${condition}`)[0];
}
