import { columnsOf as sheetColumnsOf, type ColumnName } from "@/lib/formats/csv/columns";
import type { SheetKind } from "@/lib/formats/csv/limits";
import { csvParts, readPages, type Line } from "@/lib/server/core/csv-export";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type PageQuery } from "@/lib/server/core/database/keyset";
import { asText, columnsOf, computed, iso, pick, subquery, type Expression } from "@/lib/server/core/database/select";
import { sql } from "@/lib/server/core/database/sql";
import { characterRows } from "@/lib/server/fleet/characters";
import { grantRows } from "@/lib/server/fleet/grant-list";
import { impoundColumn, isImpounded } from "@/lib/server/fleet/impounds";
import { ownerGroupColumn, ownerIdColumn } from "@/lib/server/fleet/owners";
import { vehicleRows } from "@/lib/server/fleet/vehicle-list";
import { ID_PREFIX } from "./directory";

type Cells<Name extends string = string> = Record<Name, Expression<string | null>>;
type Export<Kind extends SheetKind> = Pick<PageQuery<Cells>, "from" | "where" | "sort"> & {
  cells: Cells<ColumnName<Kind>>;
};

const c = columnsOf("Character", "c");
const v = columnsOf("Vehicle", "v");
const g = columnsOf("Grant", "g");

/** The plate of the vehicle `v` is another's id or, where it has no plate, its id is another's plate. */
const PLATE_IS_AMBIGUOUS = sql`(
  EXISTS (SELECT FROM "Vehicle" other WHERE other.id = v.plate AND other.id <> v.id AND other."removedAt" IS NULL)
  OR v.plate IS NULL AND EXISTS (SELECT FROM "Vehicle" other WHERE upper(other.plate) = upper(v.id) AND other."removedAt" IS NULL))`;

const EXPORTS: { [Kind in SheetKind]: Export<Kind> } = {
  characters: {
    ...characterRows({}),
    sort: [["c.id", "text"]],
    cells: pick(c, "id", "name", "steamId"),
  },
  vehicles: {
    ...vehicleRows({}),
    sort: [["v.id", "text"]],
    cells: {
      ...pick(v, "id", "plate"),
      model: subquery(columnsOf("VehicleModel", "m").name, sql`FROM "VehicleModel" m WHERE m.id = ${v.modelId}`),
      owner: ownerIdColumn(v.id),
      ownerGroup: computed(sql`${ownerGroupColumn(v.id)} ->> 'name'`),
      impounded: computed(sql`CASE WHEN ${isImpounded(v.id)} THEN 'yes' END`),
      impoundReason: computed(sql`${impoundColumn(v.id)} ->> 'reason'`),
    },
  },
  grants: {
    ...grantRows({ status: "active" }),
    sort: [["g.id", "int"]],
    cells: {
      vehicle: subquery(
        computed<string>(sql`CASE WHEN ${PLATE_IS_AMBIGUOUS} THEN ${ID_PREFIX} || id ELSE coalesce(plate, id) END`),
        sql`FROM "Vehicle" v WHERE id = ${g.vehicleId}`,
      ),
      character: g.characterId,
      level: asText(g.level),
      expires: iso(g.expiresAt),
      reason: g.reason,
      group: subquery(columnsOf("Group", "gr").name, sql`FROM "Group" gr WHERE gr.id = ${g.groupId}`),
    },
  },
};

export async function exportSheet(tx: Tx, kind: SheetKind): Promise<AsyncIterable<string>> {
  const { cells, ...rows } = EXPORTS[kind];
  const columns = Object.entries(sheetColumnsOf(kind));
  const pages = await readPages((page) => readPage<Cells>(tx, { ...rows, ...page, select: cells }));
  async function* lines(): AsyncGenerator<Line[]> {
    for await (const items of pages) yield items.map((row) => columns.map(([name]) => row[name] ?? null));
  }
  return csvParts(
    columns.map(([, { title }]) => title),
    lines(),
  );
}
