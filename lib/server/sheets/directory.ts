// What the cells of a sheet name, looked up all at once.
import { BadCell } from "@/lib/formats/csv/cells";
import type { KnownBy } from "@/lib/formats/csv/header";
import { fold } from "@/lib/formats/fold";
import type { Tx } from "@/lib/server/core/database/database";
import type { Character, Vehicle } from "@/lib/server/core/database/generated/client";
import { coalesce, derived, isTrue, pick, select } from "@/lib/server/core/database/select";
import { raw, sql, texts } from "@/lib/server/core/database/sql";

export interface Found {
  id: string;
  /** For a vehicle, its plate or else its id. */
  name: string;
}

export type Directory = (cell: string) => Found | BadCell;

interface Listed extends Found {
  search: string;
  removed: boolean;
}

/** A row of any of the four tables. Only a vehicle has a plate, and only it has no name. */
const t = derived<Character & Pick<Vehicle, "plate">>("t");

const KINDS = {
  character: { table: "Character", id: "id or Steam ID", label: "name", either: "id, name or Steam ID" },
  vehicle: { table: "Vehicle", id: "id", label: "plate", either: "plate or id" },
  group: { table: "Group", id: "name", label: "name", either: "name" },
  model: { table: "VehicleModel", id: "name", label: "name", either: "name" },
} as const;
type Kind = keyof typeof KINDS;

/** In front of an id that is also another vehicle's plate. */
export const ID_PREFIX = "id:";
const idAfterPrefix = (cell: string): string | undefined =>
  cell.startsWith(ID_PREFIX) ? cell.slice(ID_PREFIX.length) : undefined;

/** Of several rows that a cell fits, those that it spells as an export would. */
const IS_EXACT: Record<Kind, (row: Listed, cell: string) => boolean> = {
  character: ({ id }, cell) => id === cell,
  vehicle: ({ id, name, removed }, cell) => !removed && (name === cell || id === cell),
  group: ({ name, removed }, cell) => !removed && name === cell,
  model: ({ name, removed }, cell) => !removed && name === cell,
};

/** A cell may give any field of a row's search text, in any case, unless its column's title says which. */
export async function openDirectory(
  tx: Tx,
  kind: Kind,
  cells: (string | undefined)[],
  columnKnownBy?: KnownBy,
): Promise<Directory> {
  const { table, ...words } = KINDS[kind];
  const prefixedIds = cells.filter((cell) => cell?.startsWith(ID_PREFIX)).map((cell) => idAfterPrefix(cell!));
  const keys = new Map([...new Set(cells.concat(prefixedIds))].map((cell = "") => [cell, fold(cell)]));
  // PostgreSQL hashes the list of ANY once. As a join it may do so again for every row.
  const listed = await select(
    tx,
    {
      ...pick(t, "id", "search"),
      name: kind === "vehicle" ? coalesce(t.plate, t.id) : t.name,
      removed: isTrue(sql`${t.removedAt} IS NOT NULL`),
    },
    sql`FROM ${raw(`"${table}"`)} t
    WHERE EXISTS (SELECT FROM unnest(string_to_array(search, E'\\t')) AS field WHERE field = ANY(${texts(keys.values())}))`,
  );
  const byKey = new Map<string, Listed[]>();
  for (const row of listed) {
    for (const key of row.search.split("\t")) {
      const rows = byKey.get(key);
      if (!rows) byKey.set(key, [row]);
      else if (rows.at(-1) !== row) rows.push(row);
    }
  }

  function find(cell: string, knownBy: KnownBy | undefined): Found | BadCell {
    const what = knownBy ? words[knownBy === "id" ? "id" : "label"] : words.either;
    if (!cell) return new BadCell(`The ${kind} is empty. Give its ${what}.`);
    const key = keys.get(cell)!;
    const fitting = byKey.get(key) ?? [];
    const matches = knownBy ? fitting.filter((row) => isKnownBy(knownBy, row, key)) : fitting;
    if (matches.length === 1 && !matches[0]!.removed) return matches[0]!;
    const id = idAfterPrefix(cell);
    if (matches.length === 0 && id && keys.has(id)) return find(id, "id");

    const present = matches.filter(({ removed }) => !removed);
    const exact = matches.filter((row) => (knownBy === "id" ? row.id === cell : IS_EXACT[kind](row, cell)));
    const [first, ...others] = exact.length > 0 ? exact : present.length > 0 ? present : matches.slice(0, 1);
    if (!first && fitting.length > 0) {
      const other = words[knownBy === "id" ? "label" : "id"];
      return new BadCell(
        `No ${kind} has the ${what} “${cell}”, as the column’s title asks for. It is the ${other} of one.`,
      );
    }
    if (!first) return new BadCell(`No ${kind} has the ${what} “${cell}”.`);
    if (first.removed) return new BadCell(`${first.name} was removed. Restore the ${kind} first.`);
    if (others.length === 0) return first;
    const ids = [first, ...others].map(({ id }) => id).sort();
    const wayOut =
      kind === "vehicle"
        ? `Title the column “Plate” or “Vehicle ID”, or write ${ID_PREFIX}${ids[0]}.`
        : "Write the id instead.";
    return new BadCell(
      `“${cell}” is ambiguous: it fits ${ids.length} ${kind}s (${ids.slice(0, 5).join(", ")}). ${wayOut}`,
    );
  }
  return (cell) => find(cell, columnKnownBy);
}

/** A search text is the name and then the ids, or one field that is all there is to go by. */
function isKnownBy(knownBy: KnownBy, { search }: Listed, key: string): boolean {
  const [name, ...ids] = search.split("\t");
  return ids.length === 0 || (knownBy === "name" ? name === key : ids.includes(key));
}
