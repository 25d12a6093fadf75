// Writes of characters, vehicles and groups, shared by the pages, sheets, hosts and the demo. Callers check their input.
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import type { Change } from "@/lib/server/core/changes/write";
import { searchText } from "@/lib/server/core/database/search";
import { instant, raw, sql, table, texts, type Sql } from "@/lib/server/core/database/sql";
import { endGrants, endImpounds, endMemberships, setOwners } from "./intervals";
import { vehiclesOwnedBy } from "./owners";

export interface CharacterRow {
  id: string;
  name: string;
  steamId: string | null;
  demo?: boolean;
}

export interface VehicleRow {
  id: string;
  plate: string | null;
  modelId: string | null;
  reportedModel?: string | null;
  /** Overrides are places on one model's body, so without this they end when the model changes. */
  keepOverrides?: boolean;
  demo?: boolean;
}

/** For `ON CONFLICT`: a removed row whose id is reused gets the values of a new row in these columns. */
function resetIfRemoved(target: "Character" | "Vehicle", ...columns: string[]): Sql {
  return raw(
    [...columns, "demo", "createdAt", "removedAt", "removedIn"]
      .map(
        (column) =>
          `"${column}" = CASE WHEN "${target}"."removedAt" IS NULL THEN "${target}"."${column}" ELSE excluded."${column}" END`,
      )
      .join(", "),
  );
}

/** Creates or overwrites. Ids must be distinct. */
export async function saveCharacters({ tx, at, characters }: Change, rows: CharacterRow[]): Promise<void> {
  const given = rows.map(({ id, name, steamId, demo = false }) => ({
    id,
    name,
    steamId,
    demo,
    search: searchText(name, id, steamId),
  }));
  await tx.$executeRaw`
    INSERT INTO "Character" (id, name, "steamId", demo, search, "createdAt")
    SELECT given.*, ${instant(at)} FROM ${table(given, `id text, name text, "steamId" text, demo boolean, search text`)}
    ON CONFLICT (id) DO UPDATE SET name = excluded.name, "steamId" = excluded."steamId", search = excluded.search,
      ${resetIfRemoved("Character")}`;
  for (const { id } of rows) characters.add(id);
}

/** Creates or overwrites. Ids must be distinct, and plates free. Owners are set by `setOwners`. */
export async function saveVehicles({ tx, at, vehicles }: Change, rows: VehicleRow[]): Promise<void> {
  const models = rows.filter(({ keepOverrides }) => !keepOverrides).map(({ id, modelId }) => ({ id, modelId }));
  await tx.$executeRaw`
    UPDATE "Vehicle" v SET "driverSeatOffset" = '{}', "passengerSeatOffset" = '{}', "exitOffset" = '{}'
    FROM ${table(models, `id text, "modelId" text`)}
    WHERE v.id = given.id AND v."modelId" IS DISTINCT FROM given."modelId"
      AND cardinality(v."driverSeatOffset" || v."passengerSeatOffset" || v."exitOffset") > 0`;
  const given = rows.map(({ id, plate, modelId, reportedModel, demo = false }) => ({
    id,
    plate,
    modelId,
    reportedModel: modelId ? null : reportedModel,
    demo,
    search: searchText(plate, id),
  }));
  await tx.$executeRaw`
    INSERT INTO "Vehicle" (id, plate, "modelId", "reportedModel", demo, search, "createdAt")
    SELECT given.*, ${instant(at)} FROM ${table(given, `id text, plate text, "modelId" text, "reportedModel" text, demo boolean, search text`)}
    ON CONFLICT (id) DO UPDATE
    SET plate = excluded.plate, "modelId" = excluded."modelId", "reportedModel" = excluded."reportedModel", search = excluded.search,
      ${resetIfRemoved("Vehicle", ...OFFSET_NAMES)}`;
  for (const { id } of rows) vehicles.add(id);
}

const removal = ({ at, number }: Change): { removedAt: Date; removedIn: number } => ({
  removedAt: at,
  removedIn: number,
});
const present = (ids: string[]): { id: { in: string[] }; removedAt: null } => ({ id: { in: ids }, removedAt: null });

export async function removeVehicles(change: Change, ids: string[]): Promise<void> {
  await setOwners(
    change,
    ids.map((vehicleId) => ({ vehicleId, characterId: null })),
    "removed",
  );
  await endImpounds(change, sql`i."vehicleId" = ANY(${texts(ids)})`);
  await change.tx.vehicle.updateMany({ where: present(ids), data: removal(change) });
  for (const id of ids) change.vehicles.add(id);
}

/** Their vehicles become unowned, which ends those vehicles' grants like any change of owner. Counts those grants. */
export async function removeCharacters(change: Change, ids: string[]): Promise<number> {
  const owned = await vehiclesOwnedBy(change.tx, "characterId", ids);
  await endGrants(change, sql`g."characterId" = ANY(${texts(ids)})`, "removed");
  const grantsOfOthers = await setOwners(
    change,
    owned.map((vehicleId) => ({ vehicleId, characterId: null })),
  );
  await endMemberships(change, sql`m."characterId" = ANY(${texts(ids)})`);
  await change.tx.character.updateMany({ where: present(ids), data: removal(change) });
  for (const id of ids) change.characters.add(id);
  return grantsOfOthers;
}

/** As with characters, their vehicles become unowned. Counts the grants of others that end with that. */
export async function removeGroups(change: Change, ids: string[]): Promise<number> {
  const owned = await vehiclesOwnedBy(change.tx, "groupId", ids);
  await endGrants(change, sql`g."groupId" = ANY(${texts(ids)})`, "removed");
  const grantsOfOthers = await setOwners(
    change,
    owned.map((vehicleId) => ({ vehicleId, characterId: null })),
  );
  await endMemberships(change, sql`m."groupId" = ANY(${texts(ids)})`);
  await change.tx.group.updateMany({ where: present(ids), data: removal(change) });
  return grantsOfOthers;
}
