// What the cells of a sheet name, looked up all at once.
import { BadCell, roundedNumber } from "@/lib/formats/csv/cells";
import { fold } from "@/lib/formats/fold";
import type { Tx } from "@/lib/server/database/database";
import { raw, texts } from "@/lib/server/database/sql";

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

const KINDS = {
  character: { table: "Character", name: "name", knownBy: "id, name or Steam ID", surest: "id" },
  vehicle: { table: "Vehicle", name: "coalesce(plate, id)", knownBy: "plate or id", surest: "name" },
  group: { table: "Group", name: "name", knownBy: "name", surest: "name" },
  model: { table: "VehicleModel", name: "name", knownBy: "name", surest: "name" },
} as const;

/** A cell may give any field of a row's search text, in any case. The spelling that an export writes settles a tie. */
export async function openDirectory(
  tx: Tx,
  kind: keyof typeof KINDS,
  cells: (string | undefined)[],
): Promise<Directory> {
  const { table, name, knownBy, surest } = KINDS[kind];
  const keys = new Map([...new Set(cells)].map((cell = "") => [cell, fold(cell)]));
  // PostgreSQL hashes the list of ANY once. As a join it may do so again for every row.
  const listed = await tx.$queryRaw<Listed[]>`
    SELECT id, ${raw(name)} AS name, search, "removedAt" IS NOT NULL AS removed FROM ${raw(`"${table}"`)}
    WHERE EXISTS (SELECT FROM unnest(string_to_array(search, E'\\t')) AS field WHERE field = ANY(${texts(keys.values())}))`;
  const byKey = new Map<string, Listed[]>();
  for (const row of listed) {
    for (const key of row.search.split("\t")) {
      const rows = byKey.get(key);
      if (!rows) byKey.set(key, [row]);
      else if (rows.at(-1) !== row) rows.push(row);
    }
  }

  return (cell) => {
    if (!cell) return new BadCell(`The ${kind} is empty. Give its ${knownBy}.`);
    const matches = byKey.get(keys.get(cell)!) ?? [];
    if (matches.length === 1 && !matches[0]!.removed) return matches[0]!;
    const present = matches.filter(({ removed }) => !removed);
    const exact = matches.filter((row) => row[surest] === cell && (surest === "id" || !row.removed));
    const [first, ...others] = exact.length > 0 ? exact : present.length > 0 ? present : matches.slice(0, 1);
    if (!first) return roundedNumber(cell) ?? new BadCell(`No ${kind} has the ${knownBy} “${cell}”.`);
    if (first.removed) return new BadCell(`${first.name} was removed. Restore the ${kind} first.`);
    if (others.length === 0) return first;
    const ids = [first, ...others].map(({ id }) => id).sort();
    return new BadCell(
      `“${cell}” is ambiguous: it fits ${ids.length} ${kind}s (${ids.slice(0, 5).join(", ")}). Write the id instead.`,
    );
  };
}
