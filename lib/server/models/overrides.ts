import type { OffsetName, OffsetOverrides } from "@/lib/vehicle/offsets";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage } from "@/lib/server/core/database/keyset";
import { sql, type Sql } from "@/lib/server/core/database/sql";
import { requireModel } from "@/lib/server/fleet/lookup";
import { overridesOf } from "@/lib/server/fleet/vehicle-list";
import { routes } from "@/lib/server/http/context";

type Row = { id: string; plate: string | null } & Record<OffsetName, number[]>;

export interface Overriding {
  id: string;
  plate: string | null;
  overrides: OffsetOverrides;
}

const COLUMNS = sql`v.id, v.plate, to_json(v."driverSeatOffset") AS "driverSeatOffset",
  to_json(v."passengerSeatOffset") AS "passengerSeatOffset", to_json(v."exitOffset") AS "exitOffset"`;

function overridesModel(modelId: string): Sql {
  return sql`v."modelId" = ${modelId} AND v."removedAt" IS NULL
    AND cardinality(v."driverSeatOffset" || v."passengerSeatOffset" || v."exitOffset") > 0`;
}

function toOverriding(row: Row): Overriding {
  return { id: row.id, plate: row.plate, overrides: overridesOf(row) };
}

export async function readOverriding(tx: Tx, modelId: string): Promise<Overriding[]> {
  const rows = await tx.$queryRaw<Row[]>`
    SELECT ${COLUMNS} FROM "Vehicle" v WHERE ${overridesModel(modelId)} ORDER BY v.search, v.id`;
  return rows.map(toOverriding);
}

export const overrides = routes.models.overrides.handler(async ({ input, context: { app } }) => {
  await requireModel(app.db, input.id, { orRemoved: true });
  const page = await readPage<Row>(app.db, {
    ...input,
    select: COLUMNS,
    from: sql`"Vehicle" v`,
    where: overridesModel(input.id),
    sort: [
      ["v.search", "text"],
      ["v.id", "text"],
    ],
    direction: "asc",
  });
  return { ...page, items: page.items.map(toOverriding) };
});
