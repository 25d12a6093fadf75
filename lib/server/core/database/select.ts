// SQL whose result types come from the schema: `select(tx, { id: v.id, plate: v.plate }, sql`FROM "Vehicle" v`)`.
import type { Tx } from "./database";
import type { Prisma } from "./generated/client";
import { join, raw, sql, type Sql } from "./sql";

declare const VALUE: unique symbol;

/** SQL that gives a value of a known type. */
export type Expression<Value> = Sql & { readonly [VALUE]: Value };
export type Selection = Record<string, Expression<unknown>>;
export type RowOf<Selected extends Selection> = { [Name in keyof Selected]: Selected[Name][typeof VALUE] };

type StoredRow<Table extends Prisma.ModelName> = Prisma.TypeMap["model"][Table]["payload"]["scalars"];
export type Columns<Row> = { [Name in keyof Row]-?: Expression<Row[Name]> };

/** A time must go through `iso` first, since JSON would write it in the session's zone. */
type JsonSelection = Record<string, Expression<object | string | number | boolean | null>>;

/** For a value that no column or function here describes. It is the one place where a type is taken on trust. */
export function computed<Value>(expression: Sql): Expression<Value> {
  return expression as Expression<Value>;
}

/** The columns of a subquery or a CTE that selects `Row`. */
export function derived<Row>(alias: string): Columns<Row> {
  return new Proxy({} as Columns<Row>, { get: (_, column: string) => raw(`${alias}."${column}"`) });
}

export function columnsOf<Table extends Prisma.ModelName>(_table: Table, alias: string): Columns<StoredRow<Table>> {
  return derived(alias);
}

export function pick<Row, Name extends keyof Row>(columns: Columns<Row>, ...names: Name[]): Columns<Pick<Row, Name>> {
  return Object.fromEntries(names.map((name) => [name, columns[name]])) as Columns<Pick<Row, Name>>;
}

/** What stands after SELECT or RETURNING. */
export function selectList(selected: Selection): Sql {
  return join(Object.entries(selected).map(([name, value]) => sql`${value} AS ${raw(`"${name}"`)}`));
}

/** For a statement that does not begin with its select list: one with a CTE, a UNION or RETURNING. */
export function query<Selected extends Selection>(
  tx: Tx,
  selected: Selected,
  statement: (list: Sql) => Sql,
): Promise<RowOf<Selected>[]> {
  return tx.$queryRaw(statement(selectList(selected)));
}

export function select<Selected extends Selection>(
  tx: Tx,
  selected: Selected,
  rest: Sql = sql``,
): Promise<RowOf<Selected>[]> {
  return query(tx, selected, (list) => sql`SELECT ${list} ${rest}`);
}

/** The driver cannot read an enum's own type. */
export function asText<Value extends string | null>(value: Expression<Value>): Expression<Value> {
  return computed(sql`${value}::text`);
}

/** A time as the API writes it. */
export function iso<Value extends Date | null>(
  time: Expression<Value>,
): Expression<Value extends Date ? string : null> {
  return computed(sql`to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);
}

/** A time as `Date.getTime()` gives it. */
export function milliseconds<Value extends Date | null>(
  time: Expression<Value>,
): Expression<Value extends Date ? number : null> {
  return computed(sql`floor(extract(epoch FROM ${time}) * 1000)::float8`);
}

export function isTrue(condition: Sql): Expression<boolean> {
  return computed(sql`coalesce(${condition}, false)`);
}

export function count(from: Sql): Expression<number> {
  return computed(sql`(SELECT count(*)::int ${from})`);
}

export function max<Value>(value: Expression<Value>): Expression<Value | null> {
  return computed(sql`max(${value})`);
}

export function coalesce<First, Second>(
  first: Expression<First>,
  second: Expression<Second>,
): Expression<NonNullable<First> | Second> {
  return computed(sql`coalesce(${first}, ${second})`);
}

export function either<Then, Otherwise>(
  condition: Sql,
  then: Expression<Then>,
  otherwise: Expression<Otherwise>,
): Expression<Then | Otherwise> {
  return computed(sql`CASE WHEN ${condition} THEN ${then} ELSE ${otherwise} END`);
}

/** A column of an outer join. */
export function nullable<Value>(value: Expression<Value>): Expression<Value | null> {
  return value;
}

/** A value that a foreign key or a WHERE makes sure of. */
export function notNull<Value>(value: Expression<Value>): Expression<NonNullable<Value>> {
  return computed(value);
}

export function literal<const Value extends string>(value: Value): Expression<Value> {
  return computed(sql`${value}::text`);
}

export function object<Selected extends JsonSelection>(selected: Selected): Expression<RowOf<Selected>> {
  const pairs = Object.entries(selected).map(([name, value]) => sql`${raw(`'${name}'`)}, ${value}`);
  return computed(sql`json_build_object(${join(pairs)})`);
}

/** The value in the one row that `from` gives, or null. */
export function subquery<Value>(value: Expression<Value>, from: Sql): Expression<Value | null> {
  return computed(sql`(SELECT ${value} ${from})`);
}

/** The value in each row that `from` gives, in the order given. */
export function list<Value>(value: Expression<Value>, from: Sql): Expression<Value[]> {
  return computed(sql`to_json(ARRAY(SELECT ${value} ${from}))`);
}

export const NULL = computed<null>(sql`NULL`);

/** One SELECT of a union: its columns, and the rest of it. */
export type Branch<Row> = [selected: Columns<Row>, rest: Sql];

/** SQL matches a union's columns by position, so each branch lists them in the order of the first. */
function unionAll<Row>(...branches: [Branch<Row>, ...Branch<Row>[]]): Sql {
  const names = Object.keys(branches[0][0]) as (keyof Row)[];
  const selects = branches.map(([selected, rest]) => sql`(SELECT ${selectList(pick(selected, ...names))} ${rest})`);
  return join(selects, " UNION ALL ");
}

export function selectUnion<Row>(tx: Tx, ...branches: [Branch<Row>, ...Branch<Row>[]]): Promise<Row[]> {
  return tx.$queryRaw(unionAll(...branches));
}

/** For a statement that always gives exactly one row. */
export async function selectOne<Selected extends Selection>(
  tx: Tx,
  selected: Selected,
  rest?: Sql,
): Promise<RowOf<Selected>> {
  return (await select(tx, selected, rest))[0]!;
}
