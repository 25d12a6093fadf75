import type { ParsedInputs } from "@/lib/api/contract";
import type { Page } from "@/lib/api/contract/base";
import type { Vehicle, VehicleDetail, VehicleFilter } from "@/lib/api/contract/vehicles";
import { OFFSET_NAMES, type OffsetName, type OffsetOverrides, type Offsets } from "@/lib/vehicle/offsets";
import type { Appearance } from "@/lib/layout/schemas";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type RowFilter } from "@/lib/server/core/database/keyset";
import { idsMatching, rowsMatching, type Among } from "@/lib/server/core/database/search";
import { columnsOf, count, pick, selectOne } from "@/lib/server/core/database/select";
import { all, sql } from "@/lib/server/core/database/sql";
import { archivable, isRemoved, named } from "./columns";
import { impoundColumn, isImpounded } from "./impounds";
import { GRANT_IN_FORCE } from "./intervals";
import { requireVehicle } from "./lookup";
import { hasOwner, idsWithOwnerMatching, isOwnedBy, ownerColumn, ownerGroupColumn } from "./owners";

const v = columnsOf("Vehicle", "v");

const COLUMNS = {
  ...pick(v, "id", "plate", "reportedModel"),
  ...archivable(v),
  model: named("VehicleModel", v.modelId),
  owner: ownerColumn(v.id),
  ownerGroup: ownerGroupColumn(v.id),
  impound: impoundColumn(v.id),
  grantCount: count(sql`FROM "Grant" g WHERE g."vehicleId" = ${v.id} AND ${GRANT_IN_FORCE}`),
};

const STATUSES = {
  owned: hasOwner(v.id),
  unowned: sql`NOT ${hasOwner(v.id)}`,
  unsorted: sql`v.plate IS NULL OR v."modelId" IS NULL`,
  impounded: isImpounded(v.id),
  removed: null,
};

const SORTS = { plate: ["v.search", "text"], added: [`v."createdAt"`, "timestamptz"] } as const;

const ownedByMatching = (search: string): Among => ({
  column: v.id,
  ids: idsWithOwnerMatching(search),
  source: idsMatching("Character", search),
});

export function vehicleRows({ search, modelId, ownerId, ownerGroupId, status }: VehicleFilter): RowFilter {
  return {
    from: sql`"Vehicle" v`,
    where: all(
      isRemoved(v, status === "removed"),
      status && STATUSES[status],
      modelId && sql`v."modelId" = ${modelId}`,
      ownerId && isOwnedBy(v.id, ownerId),
      ownerGroupId && isOwnedBy(v.id, ownerGroupId, "groupId"),
    ),
    anyOf: search ? { search, places: [(words) => rowsMatching("Vehicle", "v", words), ownedByMatching] } : [],
  };
}

export function listVehicles(tx: Tx, input: ParsedInputs["vehicles"]["list"]): Promise<Page<Vehicle>> {
  return readPage(tx, {
    ...input,
    ...vehicleRows(input),
    select: COLUMNS,
    sort: [SORTS[input.sort], ["v.id", "text"]],
  });
}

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
  const vehicle = await selectOne(tx, COLUMNS, sql`FROM "Vehicle" v WHERE ${v.id} = ${id}`);
  const layout = row.modelId
    ? await tx.layoutRevision.findFirst({
        where: { publishedAs: { id: row.modelId } },
        select: { shapeId: true, calibration: true, body: true, scale: true, offsets: true },
      })
    : null;
  const overrides = overridesOf(row);
  return {
    ...vehicle,
    overrides,
    offsets: effectiveOffsets(layout?.offsets as Offsets | undefined, overrides),
    appearance: layout && ({ ...layout, scale: layout.scale ?? undefined } as unknown as Appearance),
  };
}
