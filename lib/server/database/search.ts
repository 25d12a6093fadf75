import { fold } from "@/lib/formats/fold";
import { all, sql, type Sql } from "./sql";

const MAX_WORDS = 8;

/** The value of a `search` column. A tab sorts before every letter, so rows sort by their first field. */
export function searchText(...fields: (string | null | undefined)[]): string {
  return fields.flatMap((field) => (field ? [fold(field)] : [])).join("\t");
}

/** A LIKE pattern for each word, in which the user's % and _ are only themselves. */
export function searchPatterns(search: string | undefined): string[] {
  const words = fold(search ?? "")
    .split(" ")
    .filter(Boolean);
  return words.slice(0, MAX_WORDS).map((word) => `%${word.replace(/[\\%_]/g, "\\$&")}%`);
}

export function matchesSearch(column: Sql, search: string | undefined): Sql {
  return all(...searchPatterns(search).map((pattern) => sql`${column} LIKE ${pattern}`));
}

/** The same search in memory, for things of which there are few. */
export function hasEveryWord(text: string, search: string): boolean {
  return fold(search)
    .split(" ")
    .every((word) => fold(text).includes(word));
}
