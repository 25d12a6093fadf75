// Pieces of SQL that several lists select.
import { iso, raw, sql, type Sql } from "@/lib/server/core/database/sql";

/** `{id, name}` of the row with this id, or null. */
export function named(table: "Character" | "Group" | "VehicleModel", id: string): Sql {
  return raw(
    `(SELECT json_build_object('id', named.id, 'name', named.name) FROM "${table}" named WHERE named.id = ${id})`,
  );
}

export function vehicleRef(id: string): Sql {
  return raw(`(SELECT json_build_object('id', ref.id, 'plate', ref.plate) FROM "Vehicle" ref WHERE ref.id = ${id})`);
}

/** The character or group that the grant `g` is for. */
export const GRANTEE = raw(`coalesce(
  (SELECT json_build_object('type', 'character', 'id', id, 'name', name) FROM "Character" WHERE id = g."characterId"),
  (SELECT json_build_object('type', 'group', 'id', id, 'name', name) FROM "Group" WHERE id = g."groupId"))`);

export function archivable(alias: string): Sql {
  return sql`${raw(alias)}.version, ${raw(alias)}.demo, ${iso(`${alias}."createdAt"`)} AS "createdAt", ${iso(`${alias}."removedAt"`)} AS "removedAt"`;
}

export function isRemoved(alias: string, removed: boolean | undefined): Sql {
  return raw(`${alias}."removedAt" IS ${removed ? "NOT NULL" : "NULL"}`);
}
