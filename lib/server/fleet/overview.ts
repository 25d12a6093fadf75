import { may } from "@/lib/access/roles";
import type { Overview, SearchHit } from "@/lib/api/contract/system";
import { everyRow, type RowFilter } from "@/lib/server/core/database/keyset";
import { hasEveryWord, matchesSearch, searchText } from "@/lib/server/core/database/search";
import { raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { routes } from "@/lib/server/http/context";
import { searchStaff } from "@/lib/server/staff/staff";
import { characterRows } from "./characters";
import { grantRows } from "./grant-list";
import { vehicleRows } from "./vehicle-list";

const HITS_OF_EACH_KIND = 6;
const MATCHES_SORTED = 100;

export const overview = routes.system.overview.handler(async ({ context }) => {
  const count = (rows: RowFilter): Sql => sql`(SELECT count(*)::int ${everyRow(rows)})`;
  const [counts] = await context.app.db.$queryRaw<Overview[]>`
    SELECT ${count(vehicleRows({}))} AS vehicles, ${count(characterRows({}))} AS characters,
      ${count(vehicleRows({ status: "unowned" }))} AS "unownedVehicles", ${count(vehicleRows({ status: "unsorted" }))} AS "unsortedVehicles",
      ${count(grantRows({ status: "ending" }))} AS "grantsEndingSoon",
      (SELECT count(*)::int FROM "Group" WHERE "removedAt" IS NULL) AS groups,
      (SELECT count(*)::int FROM "VehicleModel" WHERE "removedAt" IS NULL AND "publishedId" IS NULL) AS "modelsWithoutLayout"`;
  return counts!;
});

export const search = routes.system.search.handler(async ({ input, context: { app, caller } }) => {
  const [typed, matches] = [searchText(input.search), matchesSearch(sql`search`, input.search)];
  // Sorting every match of a common word is slow. Those that start with it are next to it in the index.
  const hits = (type: SearchHit["type"], table: string, title: string, detail: string, orRemoved = true): Sql => {
    const rows = sql`SELECT id FROM ${raw(`"${table}"`)} WHERE`;
    const best = (ids: Sql, said: string, rank: string): Sql => sql`(
      SELECT ${type}::text AS type, id, ${raw(title)} AS title, ${raw(said)} AS detail, "removedAt" IS NOT NULL AS removed,
        ${raw(rank)} + (NOT starts_with(search, ${typed}))::int AS rank
      FROM ${raw(`"${table}"`)} hit WHERE ${matches} AND id = ANY(ARRAY(${ids}))
      ORDER BY rank, search, id LIMIT ${HITS_OF_EACH_KIND})`;
    const present = sql`(${rows} "removedAt" IS NULL AND search >= ${typed} ORDER BY search, id LIMIT ${HITS_OF_EACH_KIND})
      UNION ALL (${rows} "removedAt" IS NULL AND ${matches} LIMIT ${MATCHES_SORTED})`;
    const removed = sql`${rows} "removedAt" IS NOT NULL AND ${matches} LIMIT ${MATCHES_SORTED}`;
    return orRemoved
      ? sql`${best(present, detail, "0")} UNION ALL ${best(removed, "'Removed'", "2")}`
      : best(present, detail, "0");
  };
  const found = await app.db.$queryRaw<(SearchHit & { rank: number })[]>`
    ${hits("vehicle", "Vehicle", "coalesce(plate, id)", `coalesce((SELECT name FROM "VehicleModel" WHERE id = hit."modelId"), id)`)}
    UNION ALL ${hits("character", "Character", "name", "id")}
    UNION ALL ${hits("group", "Group", "name", "''")}
    UNION ALL ${hits("model", "VehicleModel", "name", "''")}
    UNION ALL ${hits("scenario", "SavedScenario", "title", "author", false)}`;
  const mayInspect = may(caller.roles, "inspect");
  const staff = mayInspect ? await searchStaff(app.db, input.search) : [];
  const hosts = mayInspect ? await app.db.host.findMany({ where: { removedAt: null }, orderBy: { name: "asc" } }) : [];
  return {
    items: [
      ...found.sort((a, b) => a.rank - b.rank),
      ...staff
        .slice(0, HITS_OF_EACH_KIND)
        .map(({ id, name, email }): SearchHit => ({ type: "staff", id, title: name, detail: email })),
      ...hosts
        .filter(({ name }) => hasEveryWord(name, input.search))
        .slice(0, HITS_OF_EACH_KIND)
        .map(({ id, name }): SearchHit => ({ type: "host", id, title: name, detail: "" })),
    ],
  };
});
