import type { ParsedInputs } from "@/lib/api/contract";
import type { Page } from "@/lib/api/contract/base";
import { ENDING_SOON_DAYS, type Grant, type GrantFilter } from "@/lib/api/contract/grants";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type RowFilter } from "@/lib/server/core/database/keyset";
import { idsMatching, matchesSearch } from "@/lib/server/core/database/search";
import type { SearchAcross } from "@/lib/server/core/database/search-across";
import { asText, coalesce, columnsOf, either, iso, literal, pick, select } from "@/lib/server/core/database/select";
import { all, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { GRANTEE, vehicleRef } from "./columns";
import { GRANT_END, GRANT_IN_FORCE } from "./intervals";

const g = columnsOf("Grant", "g");
const END = raw(GRANT_END);
const RAN_OUT = sql`${END} <= coalesce(g."endedAt", now())`;

const COLUMNS = {
  ...pick(g, "id", "reason", "givenBy", "endedBy"),
  version: g.startedIn,
  vehicle: vehicleRef(g.vehicleId),
  grantee: GRANTEE,
  level: asText(g.level),
  expiresAt: iso(g.expiresAt),
  givenAt: iso(g.givenAt),
  endedAt: iso(g.endedAt),
  status: either(RAN_OUT, literal("expired"), coalesce(asText(g.ending), literal("active"))),
};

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

export function listGrants(tx: Tx, input: ParsedInputs["grants"]["list"]): Promise<Page<Grant>> {
  return readPage(tx, {
    ...input,
    ...grantRows(input),
    select: COLUMNS,
    sort: [...SORTS[input.sort], ["g.id", "int"]],
  });
}

export async function findGrant(tx: Tx, condition: Sql): Promise<Grant | undefined> {
  return (await select(tx, COLUMNS, sql`FROM "Grant" g WHERE ${condition}`))[0];
}
