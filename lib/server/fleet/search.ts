// The search box that reaches everything.
import { may, type Role } from "@/lib/access/roles";
import type { SearchHit } from "@/lib/api/contract/system";
import { bare } from "@/lib/formats/fold";
import type { Tx } from "@/lib/server/core/database/database";
import { hasEveryWord, matchesSearch, searchText } from "@/lib/server/core/database/search";
import {
  coalesce,
  columnsOf,
  computed,
  isTrue,
  literal,
  selectUnion,
  subquery,
  type Branch,
  type Columns,
} from "@/lib/server/core/database/select";
import { raw, sql, type Sql } from "@/lib/server/core/database/sql";

const HITS_OF_EACH_KIND = 6;
const MATCHES_SORTED = 100;

type SearchedTable = "Vehicle" | "Character" | "Group" | "VehicleModel" | "SavedScenario";
type RankedHit = Required<SearchHit> & { rank: number };
type Label = Columns<Pick<SearchHit, "type" | "title" | "detail">>;
type SearchStaff = (tx: Tx, search: string) => Promise<{ id: string; name: string; email: string }[]>;

/** Staff and game servers are found only by those who may inspect them. */
export async function searchEverything(
  tx: Tx,
  search: string,
  roles: readonly Role[],
  searchStaff: SearchStaff,
): Promise<{ items: SearchHit[] }> {
  const items: SearchHit[] = await searchTables(tx, search);
  // A plate is often typed without its dash, as aj2207 for AJ-2207.
  const apart = search.replace(/(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " ");
  if (items.length === 0 && apart !== search)
    items.push(
      ...(await searchTables(tx, apart)).filter(
        ({ type, title }) => type === "vehicle" && hasEveryWord(bare(title), bare(search)),
      ),
    );
  if (!may(roles, "inspect")) return { items };

  for (const { id, name, email } of (await searchStaff(tx, search)).slice(0, HITS_OF_EACH_KIND))
    items.push({ type: "staff", id, title: name, detail: email });
  const hosts = await tx.host.findMany({ where: { removedAt: null }, orderBy: { name: "asc" } });
  for (const { id, name } of hosts.filter((host) => hasEveryWord(host.name, search)).slice(0, HITS_OF_EACH_KIND))
    items.push({ type: "host", id, title: name, detail: "" });
  return { items };
}

/** Rows that start with the search come first, and removed rows last. */
async function searchTables(tx: Tx, search: string): Promise<RankedHit[]> {
  const [typed, matches] = [searchText(search), matchesSearch(sql`search`, search)];
  const idsIn = (table: SearchedTable): Sql => sql`SELECT id FROM ${raw(`"${table}"`)}`;

  function best(table: SearchedTable, label: Label, ids: Sql): Branch<RankedHit> {
    const removed = isTrue(sql`"removedAt" IS NOT NULL`);
    const rank = computed<number>(sql`2 * ${removed}::int + (NOT starts_with(search, ${typed}))::int`);
    return [
      { ...label, id: columnsOf(table, "hit").id, removed, rank },
      sql`FROM ${raw(`"${table}"`)} hit WHERE ${matches} AND id = ANY(ARRAY(${ids})) ORDER BY rank, search, id LIMIT ${HITS_OF_EACH_KIND}`,
    ];
  }

  // Sorting every match of a common word is slow. Those that start with it are next to it in the index.
  const present = (table: SearchedTable, label: Label): Branch<RankedHit> =>
    best(
      table,
      label,
      sql`(${idsIn(table)} WHERE "removedAt" IS NULL AND search >= ${typed} ORDER BY search, id LIMIT ${HITS_OF_EACH_KIND})
        UNION ALL (${idsIn(table)} WHERE "removedAt" IS NULL AND ${matches} LIMIT ${MATCHES_SORTED})`,
    );
  const presentOrRemoved = (table: SearchedTable, label: Label): [Branch<RankedHit>, Branch<RankedHit>] => [
    present(table, label),
    best(
      table,
      { ...label, detail: literal("Removed") },
      sql`${idsIn(table)} WHERE "removedAt" IS NOT NULL AND ${matches} LIMIT ${MATCHES_SORTED}`,
    ),
  ];

  const [vehicle, character, group] = [
    columnsOf("Vehicle", "hit"),
    columnsOf("Character", "hit"),
    columnsOf("Group", "hit"),
  ];
  const [model, scenario] = [columnsOf("VehicleModel", "hit"), columnsOf("SavedScenario", "hit")];
  const modelName = subquery(
    columnsOf("VehicleModel", "m").name,
    sql`FROM "VehicleModel" m WHERE m.id = ${vehicle.modelId}`,
  );
  const hits = await selectUnion<RankedHit>(
    tx,
    ...presentOrRemoved("Vehicle", {
      type: literal("vehicle"),
      title: coalesce(vehicle.plate, vehicle.id),
      detail: coalesce(modelName, vehicle.id),
    }),
    ...presentOrRemoved("Character", { type: literal("character"), title: character.name, detail: character.id }),
    ...presentOrRemoved("Group", { type: literal("group"), title: group.name, detail: literal("") }),
    ...presentOrRemoved("VehicleModel", { type: literal("model"), title: model.name, detail: literal("") }),
    present("SavedScenario", { type: literal("scenario"), title: scenario.title, detail: scenario.author }),
  );
  return hits.sort((a, b) => a.rank - b.rank);
}
