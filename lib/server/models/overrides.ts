import type { Page } from "@/lib/api/contract/base";
import { OFFSET_NAMES, type OffsetOverrides } from "@/lib/vehicle/offsets";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage } from "@/lib/server/core/database/keyset";
import { columnsOf, pick, select, type RowOf } from "@/lib/server/core/database/select";
import { sql, type Sql } from "@/lib/server/core/database/sql";
import { requireModel } from "@/lib/server/fleet/lookup";
import { overridesOf } from "@/lib/server/fleet/vehicle-list";

export interface Overriding {
  id: string;
  plate: string | null;
  overrides: OffsetOverrides;
}

const COLUMNS = pick(columnsOf("Vehicle", "v"), "id", "plate", ...OFFSET_NAMES);

function overridesModel(modelId: string): Sql {
  return sql`v."modelId" = ${modelId} AND v."removedAt" IS NULL
    AND cardinality(v."driverSeatOffset" || v."passengerSeatOffset" || v."exitOffset") > 0`;
}

function toOverriding(row: RowOf<typeof COLUMNS>): Overriding {
  return { id: row.id, plate: row.plate, overrides: overridesOf(row) };
}

export async function readOverriding(tx: Tx, modelId: string): Promise<Overriding[]> {
  const rows = await select(
    tx,
    COLUMNS,
    sql`FROM "Vehicle" v WHERE ${overridesModel(modelId)} ORDER BY v.search, v.id`,
  );
  return rows.map(toOverriding);
}

export async function listOverriding(
  tx: Tx,
  id: string,
  paging: { cursor?: string; limit: number },
): Promise<Page<Overriding>> {
  await requireModel(tx, id, { orRemoved: true });
  const page = await readPage(tx, {
    ...paging,
    select: COLUMNS,
    from: sql`"Vehicle" v`,
    where: overridesModel(id),
    sort: [
      ["v.search", "text"],
      ["v.id", "text"],
    ],
    direction: "asc",
  });
  return { ...page, items: page.items.map(toOverriding) };
}
