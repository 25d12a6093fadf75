import * as z from "zod";
import { paging, type Page } from "@/lib/api/contract/base";
import { invalid } from "@/lib/server/core/errors";
import type { Tx } from "./database";
import { FEW_IDS, isAmong, type Among } from "./search";
import { matchesAcross, planAcross, type SearchAcross } from "./search-across";
import { computed, select, type RowOf, type Selection } from "./select";
import { all, join, raw, sql, type Sql } from "./sql";

/** An expression to sort by, and its SQL type. */
export type SortKey = readonly [expression: string, type: "text" | "int" | "timestamptz"];

const asCondition = (match: Sql | Among): Sql => ("ids" in match ? isAmong(match) : match);

/** Which rows of a table a list's filters and search pick. */
export interface RowFilter {
  from: Sql;
  where: Sql;
  /** A row must also meet one of these. Each is paged apart, since an OR across tables could use no index. */
  anyOf?: (Sql | Among)[] | SearchAcross;
}

/** The `FROM … WHERE …` of every row that a list would show. */
export function everyRow({ from, where, anyOf = [] }: RowFilter): Sql {
  const matches = Array.isArray(anyOf)
    ? anyOf.length > 0 && join(anyOf.map(asCondition), " OR ")
    : matchesAcross(anyOf);
  return sql`FROM ${from} WHERE ${all(where, matches)}`;
}

export interface PageQuery<Selected extends Selection> extends RowFilter {
  /** The columns of a row, which may be costly: they are computed for the page alone. */
  select: Selected;
  /** In the order of an index. The last is unique. */
  sort: readonly SortKey[];
  direction?: "asc" | "desc";
  cursor?: string;
  limit: number;
}

/** A page that starts after the last row of the one before, so that a deep page costs what the first does. */
export async function readPage<Selected extends Selection>(
  tx: Tx,
  query: PageQuery<Selected>,
): Promise<Page<RowOf<Selected>>> {
  const { from, where, anyOf = [], sort, direction = "asc", cursor, limit } = query;
  const matches = Array.isArray(anyOf) ? anyOf : await planAcross(tx, anyOf);
  const keys = sort.map(([expression]) => expression);
  const id = raw(keys.at(-1)!);
  const after =
    cursor && sql`(${raw(keys.join(", "))}) ${raw(direction === "asc" ? ">" : "<")} (${decode(cursor, query)})`;
  const firstBy = (columns: string[]): Sql =>
    raw(`ORDER BY ${columns.map((column) => `${column} ${direction}`).join(", ")} LIMIT ${limit + 1}`);
  const inOrder = firstBy(keys);
  const rowsWhere = (...conditions: (Sql | undefined)[]): Sql =>
    sql`FROM ${from} WHERE ${all(where, after, ...conditions)}`;

  // The planner cannot tell how many ids a search finds, and a wrong guess reads the whole table. So both plans are
  // given, and the count picks one. OFFSET 0 keeps the planner from turning the first into the second.
  function pageAmong(among: Among): Sql {
    const names = keys.map((_, index) => `key${index}`);
    const isFew = sql`(SELECT count(*) FROM found) <= ${FEW_IDS}`;
    const ofFew = rowsWhere(isFew, sql`${among.column} = ANY(ARRAY(TABLE found))`, among.also);
    return sql`(WITH found AS MATERIALIZED (${among.ids} LIMIT ${FEW_IDS} + 1)
      (SELECT ${raw(names.at(-1)!)} FROM (SELECT ${raw(keys.join(", "))} ${ofFew} OFFSET 0) few(${raw(names.join(", "))}) ${firstBy(names)})
      UNION ALL (SELECT ${id} ${rowsWhere(sql`NOT ${isFew}`, asCondition(among))} ${inOrder}))`;
  }

  const candidates = (matches.length > 0 ? matches : [sql`true`]).map((match) =>
    "ids" in match ? pageAmong(match) : sql`(SELECT ${id} ${rowsWhere(match)} ${inOrder})`,
  );
  const position = computed<string>(sql`json_build_array(${raw(keys.join(", "))})::text`);
  const rows = await select(
    tx,
    { ...query.select, position },
    sql`FROM ${from} WHERE ${id} = ANY(ARRAY(${join(candidates, " UNION ALL ")})) ${inOrder}`,
  );
  return {
    items: rows.slice(0, limit),
    nextCursor: rows.length > limit ? encode(rows[limit - 1]!.position) : null,
  };
}

const KEY_SCHEMAS = {
  text: z.string(),
  int: z.int32(),
  timestamptz: z.union([z.iso.datetime({ offset: true }), z.literal("infinity")]),
};

const toCursor = (json: string): string => Buffer.from(json).toString("base64url");

/** A row's keys or, where folding has made them too long for an address, its id. */
function encode(position: string): string {
  const cursor = toCursor(position);
  if (cursor.length <= paging.cursor.unwrap().maxLength!) return cursor;
  return toCursor(JSON.stringify({ after: (JSON.parse(position) as unknown[]).at(-1) }));
}

function decode(cursor: string, { from, sort }: PageQuery<Selection>): Sql {
  const typed = (value: unknown, [, type]: SortKey): Sql =>
    sql`${String(KEY_SCHEMAS[type].parse(value))}::text::${raw(type)}`;
  try {
    const position = z
      .union([z.array(z.unknown()).length(sort.length), z.object({ after: z.unknown() })])
      .parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
    if (Array.isArray(position)) return join(sort.map((key, index) => typed(position[index], key)));
    const id = sort.at(-1)!;
    return sql`SELECT ${raw(sort.map(([key]) => key).join(", "))} FROM ${from} WHERE ${raw(id[0])} = ${typed(position.after, id)}`;
  } catch {
    throw invalid({ cursor: "This cursor is not from this list in this order. Start again from the first page." });
  }
}
