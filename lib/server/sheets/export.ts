import type { Stream } from "@/lib/api/contract/base";
import { columnsOf, type ColumnName } from "@/lib/formats/csv/columns";
import type { SheetKind } from "@/lib/formats/csv/limits";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type PageQuery } from "@/lib/server/core/database/keyset";
import { iso, join, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { characterRows } from "@/lib/server/fleet/characters";
import { grantRows } from "@/lib/server/fleet/grant-list";
import { vehicleRows } from "@/lib/server/fleet/vehicle-list";
import { ID_PREFIX } from "./directory";
import { downloadSheet } from "./download";

type Export<Kind extends SheetKind> = Pick<PageQuery, "from" | "where" | "sort"> & {
  cells: Record<ColumnName<Kind>, Sql>;
};

/** What the vehicle `v` goes by is another's id or, where it has no plate, another's plate. */
const PLATE_IS_AMBIGUOUS = sql`(
  EXISTS (SELECT FROM "Vehicle" other WHERE other.id = v.plate AND other.id <> v.id AND other."removedAt" IS NULL)
  OR v.plate IS NULL AND EXISTS (SELECT FROM "Vehicle" other WHERE upper(other.plate) = upper(v.id) AND other."removedAt" IS NULL))`;

const EXPORTS: { [Kind in SheetKind]: Export<Kind> } = {
  characters: {
    ...characterRows({}),
    sort: [["c.id", "text"]],
    cells: { id: sql`c.id`, name: sql`c.name`, steamId: sql`c."steamId"` },
  },
  vehicles: {
    ...vehicleRows({}),
    sort: [["v.id", "text"]],
    cells: {
      id: sql`v.id`,
      plate: sql`v.plate`,
      model: sql`SELECT name FROM "VehicleModel" WHERE id = v."modelId"`,
      owner: sql`SELECT "characterId" FROM "Ownership" WHERE "vehicleId" = v.id AND "endedAt" IS NULL`,
    },
  },
  grants: {
    ...grantRows({ status: "active" }),
    sort: [["g.id", "int"]],
    cells: {
      vehicle: sql`SELECT CASE WHEN ${PLATE_IS_AMBIGUOUS} THEN ${ID_PREFIX} || id ELSE coalesce(plate, id) END
        FROM "Vehicle" v WHERE id = g."vehicleId"`,
      character: sql`g."characterId"`,
      level: sql`g.level::text`,
      expires: iso(`g."expiresAt"`),
      reason: sql`g.reason`,
      group: sql`SELECT name FROM "Group" WHERE id = g."groupId"`,
    },
  },
};

export function exportSheet(tx: Tx, kind: SheetKind): Promise<Stream> {
  const { cells, ...rows } = EXPORTS[kind];
  const columns = Object.entries(columnsOf(kind));
  const select = join(Object.entries(cells).map(([name, value]) => sql`(${value}) AS ${raw(`"${name}"`)}`));
  return downloadSheet(
    kind,
    columns.map(([, { title }]) => title),
    (page) => readPage<Record<string, string | null>>(tx, { ...rows, ...page, select }),
    (row) => columns.map(([name]) => row[name] ?? null),
  );
}
