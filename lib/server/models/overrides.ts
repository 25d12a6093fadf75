import type { OffsetName } from "@/lib/layout/offsets";
import { readPage } from "@/lib/server/database/keyset";
import { sql } from "@/lib/server/database/sql";
import { requireModel } from "@/lib/server/fleet/lookup";
import { overridesOf } from "@/lib/server/fleet/vehicle-list";
import { routes } from "@/lib/server/http/context";

type Row = { id: string; plate: string | null } & Record<OffsetName, number[]>;

export const overrides = routes.models.overrides.handler(async ({ input, context: { app } }) => {
  await requireModel(app.db, input.id, { orRemoved: true });
  const page = await readPage<Row>(app.db, {
    ...input,
    select: sql`v.id, v.plate, to_json(v."driverSeatOffset") AS "driverSeatOffset",
      to_json(v."passengerSeatOffset") AS "passengerSeatOffset", to_json(v."exitOffset") AS "exitOffset"`,
    from: sql`"Vehicle" v`,
    where: sql`v."modelId" = ${input.id} AND v."removedAt" IS NULL
      AND cardinality(v."driverSeatOffset" || v."passengerSeatOffset" || v."exitOffset") > 0`,
    sort: [
      ["v.search", "text"],
      ["v.id", "text"],
    ],
    direction: "asc",
  });
  return { ...page, items: page.items.map((row) => ({ id: row.id, plate: row.plate, overrides: overridesOf(row) })) };
});
