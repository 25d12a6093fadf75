import { Prisma } from "./generated/client";

export type Sql = Prisma.Sql;
export const { sql, raw, join } = Prisma;

/** Joins the conditions that apply: `all(filter.id && sql`id = ${filter.id}`, …)`. */
export function all(...conditions: (Sql | false | "" | null | undefined)[]): Sql {
  const present = conditions.filter((condition): condition is Sql => Boolean(condition));
  return present.length > 0 ? join(present, ") AND (", "((", "))") : sql`TRUE`;
}

/** Many rows as one parameter, readable as a table: `FROM ${table(rows, "id text, name text")}`. */
export function table(rows: readonly object[], columns: string, alias = "given"): Sql {
  return sql`json_to_recordset(${JSON.stringify(rows)}::text::json) AS ${raw(alias)}(${raw(columns)})`;
}

/** Many strings as one parameter: `id = ANY(${texts(ids)})`. */
export function texts(values: Iterable<string>): Sql {
  return sql`${[...values]}::text[]`;
}

export function numbers(values: number[]): Sql {
  return sql`${texts(values.map(String))}::int[]`;
}

const ROWS_PER_STATEMENT = 10_000;

/** For a write of many rows, since the embedded database trims its log only between statements. */
export function* batches<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT)
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
}

export function instant(date: Date | string | null): Sql {
  return sql`${date instanceof Date ? date.toISOString() : date}::text::timestamptz`;
}
