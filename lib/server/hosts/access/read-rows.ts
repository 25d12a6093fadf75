import type { Tx } from "@/lib/server/core/database/database";
import {
  asText,
  coalesce,
  columnsOf,
  computed,
  isTrue,
  list,
  literal,
  milliseconds,
  NULL,
  object,
  pick,
  selectOne,
  type Columns,
  type Expression,
} from "@/lib/server/core/database/select";
import { join, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { OpenIntervals, type IntervalRow, type Rows } from "./open-intervals";

/** Few enough that neither the database nor this thread is held for long. */
const PAGE_ROWS = 5000;

const [v, c] = [columnsOf("Vehicle", "t"), columnsOf("Character", "t")];
const [o, g] = [columnsOf("Ownership", "t"), columnsOf("Grant", "t")];
const [m, i] = [columnsOf("Membership", "t"), columnsOf("Impound", "t")];

const VEHICLE = object({ id: v.id, name: coalesce(v.plate, v.id) });
const CHARACTER = object(pick(c, "id", "name"));

const BLANK = { characterId: NULL, groupId: NULL, expiresAt: NULL, isOpen: isTrue(sql`t."endedAt" IS NULL`) };
const INTERVALS: Record<string, Columns<IntervalRow>> = {
  Ownership: { ...BLANK, kind: literal("owner"), on: o.vehicleId, ...pick(o, "characterId", "groupId") },
  Impound: { ...BLANK, kind: literal("impound"), on: i.vehicleId },
  Membership: { ...BLANK, kind: literal("member"), on: m.characterId, groupId: m.groupId },
  Grant: {
    ...BLANK,
    kind: asText(g.level),
    on: g.vehicleId,
    ...pick(g, "characterId", "groupId"),
    expiresAt: milliseconds(g.expiresAt),
  },
};

const from = (table: string): Sql => raw(`FROM "${table}" t`);

/** What one change started, ended, added or renamed. */
export function readChanged(tx: Tx, change: number): Promise<Rows> {
  const intervals = Object.entries(INTERVALS).map(
    ([table, columns]) =>
      sql`SELECT ${object(columns)} AS row ${from(table)} WHERE t."startedIn" = ${change} OR t."endedIn" = ${change}`,
  );
  return selectOne(tx, {
    vehicles: list(
      VEHICLE,
      sql`${from("Vehicle")} WHERE id = ANY(ARRAY(SELECT "vehicleId" FROM "VehicleChange" WHERE change = ${change}))`,
    ),
    characters: list(
      CHARACTER,
      sql`${from("Character")} WHERE id = ANY(ARRAY(SELECT "characterId" FROM "CharacterChange" WHERE change = ${change}))`,
    ),
    intervals: list(computed<IntervalRow>(sql`row`), sql`FROM (${join(intervals, " UNION ALL ")}) changed`),
  });
}

/** It takes many statements, so no change may be made meanwhile. */
export async function readWhole(tx: Tx): Promise<OpenIntervals> {
  const whole = new OpenIntervals();
  for await (const vehicles of pages(tx, "Vehicle", VEHICLE)) whole.apply({ vehicles });
  for await (const characters of pages(tx, "Character", CHARACTER)) whole.apply({ characters });
  for (const [table, columns] of Object.entries(INTERVALS))
    for await (const intervals of pages(tx, table, object(columns), columns.isOpen)) whole.apply({ intervals });
  return whole;
}

async function* pages<Row>(tx: Tx, table: string, row: Expression<Row>, where: Sql = sql`TRUE`): AsyncGenerator<Row[]> {
  for (let after = sql`TRUE`; ;) {
    const { rows, last } = await selectOne(
      tx,
      {
        rows: computed<Row[] | null>(sql`json_agg(${row}) FILTER (WHERE ${where})`),
        last: computed<string | number | null>(sql`max(t.id)`),
      },
      sql`FROM (SELECT * ${from(table)} WHERE ${after} ORDER BY id LIMIT ${PAGE_ROWS}) t`,
    );
    if (last === null) return;
    yield rows ?? [];
    after = sql`id > ${last}`;
  }
}
