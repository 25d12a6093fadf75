import type { Vehicle, VehicleDetail, VehicleFilter } from "@/lib/api/contract/vehicles";
import { OFFSET_NAMES, type OffsetName, type OffsetOverrides, type Offsets } from "@/lib/vehicle/offsets";
import type { Appearance } from "@/lib/layout/schemas";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type RowFilter } from "@/lib/server/core/database/keyset";
import { idsMatching, rowsMatching, type Among } from "@/lib/server/core/database/search";
import { all, sql } from "@/lib/server/core/database/sql";
import { routes } from "@/lib/server/http/context";
import { archivable, isRemoved, named } from "./columns";
import { GRANT_IN_FORCE } from "./intervals";
import { requireVehicle } from "./lookup";

const OWNERSHIP = sql`FROM "Ownership" o WHERE o."vehicleId" = v.id AND o."endedAt" IS NULL`;

const COLUMNS = sql`v.id, v.plate, v."reportedModel", ${archivable("v")}, ${named("VehicleModel", `v."modelId"`)} AS model,
  (SELECT ${named("Character", `o."characterId"`)} ${OWNERSHIP}) AS owner,
  (SELECT count(*)::int FROM "Grant" g WHERE g."vehicleId" = v.id AND ${GRANT_IN_FORCE}) AS "grantCount"`;

const STATUSES = {
  owned: sql`EXISTS (SELECT ${OWNERSHIP})`,
  unowned: sql`NOT EXISTS (SELECT ${OWNERSHIP})`,
  unsorted: sql`v.plate IS NULL OR v."modelId" IS NULL`,
  removed: null,
};

const SORTS = { plate: ["v.search", "text"], added: [`v."createdAt"`, "timestamptz"] } as const;

function ownedByMatching(search: string): Among {
  const owners = idsMatching("Character", search);
  return {
    column: sql`v.id`,
    ids: sql`SELECT "vehicleId" FROM "Ownership" WHERE "endedAt" IS NULL AND "characterId" IN (${owners})`,
  };
}

export function vehicleRows({ search, modelId, ownerId, status }: VehicleFilter): RowFilter {
  return {
    from: sql`"Vehicle" v`,
    where: all(
      isRemoved("v", status === "removed"),
      status && STATUSES[status],
      modelId && sql`v."modelId" = ${modelId}`,
      ownerId && sql`EXISTS (SELECT ${OWNERSHIP} AND o."characterId" = ${ownerId})`,
    ),
    anyOf: search ? { search, places: [(words) => rowsMatching("Vehicle", "v", words), ownedByMatching] } : [],
  };
}

export const listVehicles = routes.vehicles.list.handler(({ input, context }) =>
  readPage<Vehicle>(context.app.db, {
    ...input,
    ...vehicleRows(input),
    select: COLUMNS,
    sort: [SORTS[input.sort], ["v.id", "text"]],
  }),
);

/** A vehicle's row stores an offset that it does not override as an empty list. */
export function overridesOf(row: Record<OffsetName, number[]>): OffsetOverrides {
  return Object.fromEntries(
    OFFSET_NAMES.map((name) => [name, row[name].length > 0 ? row[name] : null]),
  ) as OffsetOverrides;
}

/** Null until each offset comes from the model's layout or from an override. */
export function effectiveOffsets(layout: Offsets | null | undefined, overrides: OffsetOverrides): Offsets | null {
  const entries = OFFSET_NAMES.map((name) => [name, overrides[name] ?? layout?.[name]] as const);
  return entries.every(([, offset]) => offset) ? (Object.fromEntries(entries) as Offsets) : null;
}

export async function readVehicle(tx: Tx, id: string): Promise<VehicleDetail> {
  const row = await requireVehicle(tx, id, { orRemoved: true });
  const [vehicle] = await tx.$queryRaw<Vehicle[]>`SELECT ${COLUMNS} FROM "Vehicle" v WHERE v.id = ${id}`;
  const layout = row.modelId
    ? await tx.layoutRevision.findFirst({
        where: { publishedAs: { id: row.modelId } },
        select: { shapeId: true, calibration: true, body: true, scale: true, offsets: true },
      })
    : null;
  const overrides = overridesOf(row);
  return {
    ...vehicle!,
    overrides,
    offsets: effectiveOffsets(layout?.offsets as Offsets | undefined, overrides),
    appearance: layout && ({ ...layout, scale: layout.scale ?? undefined } as unknown as Appearance),
  };
}
