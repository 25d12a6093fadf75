// Pieces of SQL that several lists select.
import {
  coalesce,
  columnsOf,
  iso,
  literal,
  notNull,
  object,
  pick,
  subquery,
  type Columns,
  type Expression,
} from "@/lib/server/core/database/select";
import { raw, sql, type Sql } from "@/lib/server/core/database/sql";

/** A foreign key makes sure of the row, so the result is null only where the id is. */
type Referenced<Id, Row> = Expression<Id extends string ? Row : null>;
type NamedTable = "Character" | "Group" | "VehicleModel";

/** `{id, name}` of the row with this id. */
export function named<Id extends string | null>(
  table: NamedTable,
  id: Expression<Id>,
): Referenced<Id, { id: string; name: string }> {
  const row = columnsOf(table, "named");
  const from = sql`FROM ${raw(`"${table}"`)} named WHERE ${row.id} = ${id}`;
  return subquery(object(pick(row, "id", "name")), from) as Referenced<Id, { id: string; name: string }>;
}

/** `{id, plate}` of the vehicle with this id. */
export function vehicleRef<Id extends string | null>(
  id: Expression<Id>,
): Referenced<Id, { id: string; plate: string | null }> {
  const row = columnsOf("Vehicle", "ref");
  const from = sql`FROM "Vehicle" ref WHERE ${row.id} = ${id}`;
  return subquery(object(pick(row, "id", "plate")), from) as Referenced<Id, { id: string; plate: string | null }>;
}

function granteeIn<const Type extends string>(
  table: NamedTable,
  type: Type,
  id: Sql,
): Expression<{ type: Type; id: string; name: string } | null> {
  const row = columnsOf(table, "grantee");
  return subquery(
    object({ type: literal(type), id: row.id, name: row.name }),
    sql`FROM ${raw(`"${table}"`)} grantee WHERE ${row.id} = ${id}`,
  );
}

const g = columnsOf("Grant", "g");

/** The character or group that the grant `g` is for. */
export const GRANTEE = notNull(
  coalesce(granteeIn("Character", "character", g.characterId), granteeIn("Group", "group", g.groupId)),
);

type Archivable = { version: number; demo: boolean; createdAt: Date; removedAt: Date | null };
type ArchivableJson = { version: number; demo: boolean; createdAt: string; removedAt: string | null };

/** What every row that can be removed and restored shows. Spread it into a selection. */
export function archivable(row: Columns<Archivable>): Columns<ArchivableJson> {
  return { ...pick(row, "version", "demo"), createdAt: iso(row.createdAt), removedAt: iso(row.removedAt) };
}

export function isRemoved(row: Columns<{ removedAt: Date | null }>, removed: boolean | undefined): Sql {
  return sql`${row.removedAt} IS ${raw(removed ? "NOT NULL" : "NULL")}`;
}
