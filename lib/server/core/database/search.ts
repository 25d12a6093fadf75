import { fold } from "@/lib/formats/fold";
import { all, raw, sql, type Sql } from "./sql";

const MAX_WORDS = 8;

/** Up to this many ids, their rows are fetched and sorted. With more, walking the list's order soon fills a page. */
export const FEW_IDS = raw("1000");

/** A column must hold one of the ids that a search finds. */
export interface Among {
  column: Sql;
  ids: Sql;
  /** The same test of one row, where it needs no other table. */
  direct?: Sql;
  /** Where the ids come through a join: the rows that it starts from, which are quicker to count. */
  source?: Sql;
  /** What else must hold of the row. */
  also?: Sql;
}

export function isAmong({ column, ids, direct, also }: Among): Sql {
  return all(direct ?? sql`${column} IN (${ids})`, also);
}

/** The value of a `search` column. A tab sorts before every letter, so rows sort by their first field. */
export function searchText(...fields: (string | null | undefined)[]): string {
  return fields.flatMap((field) => (field ? [fold(field)] : [])).join("\t");
}

export function searchWords(search: string | undefined): string[] {
  const words = fold(search ?? "").split(" ");
  return [...new Set(words.filter(Boolean))].slice(0, MAX_WORDS);
}

/** A LIKE pattern for each word, in which the user's % and _ are only themselves. */
function searchPatterns(search: string | undefined): string[] {
  return searchWords(search).map((word) => `%${word.replace(/[\\%_]/g, "\\$&")}%`);
}

export function matchesSearch(column: Sql, search: string | undefined): Sql {
  return all(...searchPatterns(search).map((pattern) => sql`${column} LIKE ${pattern}`));
}

type Searched = "Character" | "Vehicle" | "Group";

export function idsMatching(table: Searched, search: string): Sql {
  return sql`SELECT id FROM ${raw(`"${table}"`)} WHERE ${matchesSearch(sql`search`, search)}`;
}

/** For a list of the searched table itself, which has this alias there. */
export function rowsMatching(table: Searched, alias: string, search: string): Among {
  const direct = matchesSearch(raw(`${alias}.search`), search);
  return { column: raw(`${alias}.id`), ids: idsMatching(table, search), direct };
}

/** The same search in memory, for things of which there are few. */
export function hasEveryWord(text: string, search: string): boolean {
  return fold(search)
    .split(" ")
    .every((word) => fold(text).includes(word));
}
