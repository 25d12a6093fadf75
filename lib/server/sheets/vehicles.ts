import { idSchema } from "@/lib/api/contract/base";
import { plateSchema } from "@/lib/api/contract/vehicles";
import { BadCell } from "@/lib/formats/csv/cells";
import type { Cells } from "@/lib/formats/csv/read-sheet";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import { readIntervals, type Interval } from "@/lib/server/fleet/previews/effect";
import type { Tx } from "@/lib/server/core/database/database";
import { columnsOf, computed, count, isTrue, pick, select } from "@/lib/server/core/database/select";
import { join, sql, texts, type Sql } from "@/lib/server/core/database/sql";
import { isRemoved, named } from "@/lib/server/fleet/columns";
import { HOLDS_ITS_ID } from "@/lib/server/fleet/held-ids";
import { impoundColumn } from "@/lib/server/fleet/impounds";
import { endImpounds, GRANT_IN_FORCE, setOwners, startImpounds, type NewOwner } from "@/lib/server/fleet/intervals";
import { ownerGroupColumn, ownerIdColumn } from "@/lib/server/fleet/owners";
import { saveVehicles, type VehicleRow } from "@/lib/server/fleet/rows";
import { counted, vehicleName } from "@/lib/server/fleet/wording";
import { openDirectory, type Found } from "./directory";
import { allGood, checked, compare, optional, type Importer, type Meaning } from "./importer";
import { changesHands, readImpound, readOwner, type VehicleAccess } from "./vehicle-access";

interface Described extends VehicleAccess {
  id: string;
  plate: string | null;
  model: Found | null;
}

interface Known extends Described {
  reportedModel: string | null;
  /** The numbers of all its overrides. */
  overrides: number[];
  grantCount: number;
  removed: boolean;
}

interface Item extends VehicleRow {
  changesPlate: boolean;
  /** Those that end with its model, for the fingerprint. */
  endedOverrides?: number[];
  /** Undefined if it stays. */
  newOwner?: NewOwner;
  /** Both, where an impound gets another reason. */
  endsImpound: boolean;
  newImpound?: { vehicleId: string; reason: string };
}

async function readKnown(tx: Tx, ids: string[], plates: string[]): Promise<Known[]> {
  const v = columnsOf("Vehicle", "v");
  const selected = {
    ...pick(v, "id", "plate", "reportedModel"),
    removed: isTrue(isRemoved(v, true)),
    model: named("VehicleModel", v.modelId),
    overrides: computed<number[]>(
      sql`to_json(${join(
        OFFSET_NAMES.map((name) => v[name]),
        " || ",
      )})`,
    ),
    ownerId: ownerIdColumn(v.id),
    ownerGroup: ownerGroupColumn(v.id),
    impound: impoundColumn(v.id),
    grantCount: count(sql`FROM "Grant" g WHERE g."vehicleId" = v.id AND ${GRANT_IN_FORCE}`),
  };
  const rows = await select(
    tx,
    selected,
    sql`FROM "Vehicle" v WHERE ${HOLDS_ITS_ID} AND v.id IN (
      SELECT unnest(${texts(ids)})
      UNION SELECT id FROM "Vehicle" JOIN unnest(${texts(plates)}) asked ON upper(plate) = upper(asked) WHERE "removedAt" IS NULL)`,
  );
  return rows.map(({ ownerId, impound, ...row }) => ({
    ...row,
    owner: ownerId === null ? null : { id: ownerId },
    impounded: impound !== null,
    impoundReason: impound?.reason ?? null,
  }));
}

/** Few vehicles have a group or an impound, so those show only where this or the `other` side of a change has one. */
function meaningOf(vehicle: Described, other: Described | undefined): Meaning {
  const { id, plate, model, owner, ownerGroup, impounded, impoundReason } = vehicle;
  return {
    id,
    plate,
    model: model?.name ?? null,
    owner: owner?.id ?? null,
    ...((ownerGroup ?? other?.ownerGroup) && { ownerGroup: ownerGroup?.name ?? null }),
    ...((impounded || other?.impounded) && { impounded: impounded ? "yes" : "no", impoundReason }),
  };
}

export const vehicleImporter: Importer<"vehicles", Item> = {
  async prepare(tx, rows, { knownBy }) {
    const ids = rows.map(({ id, plate }) => id || plate || "");
    const found = await readKnown(
      tx,
      ids,
      rows.map(({ plate = "" }) => plate),
    );
    const byId = new Map(found.map((vehicle) => [vehicle.id, vehicle]));
    const byPlate = new Map(
      found.filter(({ plate, removed }) => plate && !removed).map((vehicle) => [vehicle.plate!.toUpperCase(), vehicle]),
    );
    const findModel = await openDirectory(
      tx,
      "model",
      rows.map(({ model }) => model),
    );
    const findOwner = await openDirectory(
      tx,
      "character",
      rows.map(({ owner }) => owner),
      knownBy.owner,
    );
    const findGroup = await openDirectory(
      tx,
      "group",
      rows.map(({ ownerGroup }) => ownerGroup),
    );

    const claimPlate = plateClaims(rows, byPlate);

    return (cells) => {
      const old = cells.id ? byId.get(cells.id) : byPlate.get(cells.plate?.toUpperCase() ?? "");
      const namesake = cells.id || knownBy.plate ? undefined : byId.get(cells.plate!);
      if (old && namesake && namesake !== old && !namesake.removed) {
        const message = `“${cells.plate}” is ambiguous: it is the plate of the vehicle ${old.id}, and the id of another. Title the column “Plate” or “Id”.`;
        return { bad: { plate: new BadCell(message) } };
      }
      const read = {
        id: readId(cells.id, old),
        plate:
          cells.plate === undefined || (old && !cells.id)
            ? (old?.plate ?? null)
            : cells.plate
              ? claimPlate(cells.plate, cells.id)
              : null,
        model: optional(cells.model, old?.model, findModel),
        ...readOwner(cells, old, { character: findOwner, group: findGroup }),
        ...readImpound(cells, old),
      };
      if (!allGood(read)) return { bad: read };

      const { id, plate, model, owner, ownerGroup, impounded, impoundReason } = read;
      const changesOwner = changesHands(read, old);
      if (changesOwner && impounded && old?.impounded) {
        const message = `${vehicleName(old)} is impounded, and cannot change hands unless Impounded says no.`;
        return { bad: { [cells.ownerGroup || !("owner" in cells) ? "ownerGroup" : "owner"]: new BadCell(message) } };
      }
      const changesImpound = impoundReason !== (old?.impoundReason ?? null);
      const planned = compare(meaningOf(read, old), old && meaningOf(old, read));
      if (changesOwner && old?.grantCount) planned.note += ` That ends ${counted(old.grantCount, "grant")}.`;
      const endsOverrides = old && old.overrides.length > 0 && model?.id !== old.model?.id;
      if (endsOverrides) planned.note += " That ends its overrides.";
      const item: Item = {
        id,
        plate,
        modelId: model?.id ?? null,
        reportedModel: old?.reportedModel,
        changesPlate: old !== undefined && old.plate !== plate,
        endedOverrides: endsOverrides ? old.overrides : undefined,
        newOwner: changesOwner ? { vehicleId: id, characterId: owner?.id ?? null, groupId: ownerGroup?.id } : undefined,
        endsImpound: changesImpound && old?.impounded === true,
        newImpound: changesImpound && impounded ? { vehicleId: id, reason: impoundReason! } : undefined,
      };
      return {
        key: id,
        item,
        ...planned,
        warning: endsOverrides ? "A new model ends the vehicle’s own seat and exit offsets" : undefined,
      };
    };
  },

  async effect(tx, now, items) {
    const owners = newOwners(items);
    const sold = openOn(owners.map(({ vehicleId }) => vehicleId));
    const ended = await readIntervals(tx, now, { ownership: sold, grant: sold, impound: openOn(released(items)) });
    const losing = new Set(ended.map(({ vehicleId }) => vehicleId));
    const none = { characterId: null, groupId: null, level: null, expiresAt: null };
    const started = [
      ...owners
        .filter(({ vehicleId, characterId, groupId }) => (characterId ?? groupId) && losing.has(vehicleId))
        .map((owner): Interval => ({ ...none, type: "ownership", ...owner, groupId: owner.groupId ?? null })),
      // Another reason for an impound takes nothing more away.
      ...newImpounds(items.filter(({ endsImpound }) => !endsImpound)).map(({ vehicleId }): Interval => ({
        ...none,
        type: "impound",
        vehicleId,
      })),
    ];
    return { ended, started };
  },

  makeRoom: (change, items) =>
    saveVehicles(
      change,
      items.filter(({ changesPlate }) => changesPlate).map((item) => ({ ...item, plate: null })),
    ),

  async apply(change, items) {
    await saveVehicles(change, items);
    await endImpounds(change, openOn(released(items)));
    await setOwners(change, newOwners(items));
    await startImpounds(change, newImpounds(items));
  },
  tables: ["Vehicle", "Ownership", "Impound"],
};

function newOwners(items: Item[]): NewOwner[] {
  return items.flatMap(({ newOwner }) => newOwner ?? []);
}

function newImpounds(items: Item[]): NonNullable<Item["newImpound"]>[] {
  return items.flatMap(({ newImpound }) => newImpound ?? []);
}

function released(items: Item[]): string[] {
  return items.filter(({ endsImpound }) => endsImpound).map(({ id }) => id);
}

function openOn(vehicleIds: string[]): Sql {
  return sql`"endedAt" IS NULL AND "vehicleId" = ANY(${texts(vehicleIds)})`;
}

/** Takes a plate for a vehicle. Its holder keeps it unless the holder's own row gives it up, so that two can swap. */
function plateClaims(
  rows: Cells<"vehicles">[],
  byPlate: Map<string, Known>,
): (cell: string, id: string | undefined) => string | BadCell {
  const wanted = new Map(rows.map(({ id, plate }) => [id, plate?.toUpperCase()]));
  const claims = new Map<string, string>();
  return (cell, id) => {
    const key = cell.toUpperCase();
    const holder = byPlate.get(key)?.id;
    if (holder && holder !== id && (wanted.get(holder) ?? key) === key)
      return new BadCell(`The plate ${cell} is taken by the vehicle ${holder}.`);
    const rival = claims.get(key);
    if (rival && rival !== id) return new BadCell(`An earlier row gives the plate ${cell} to the vehicle ${rival}.`);
    if (id) claims.set(key, id);
    return checked(plateSchema, cell);
  };
}

function readId(cell: string | undefined, old: Known | undefined): string | BadCell {
  if (old)
    return old.removed
      ? new BadCell(`${vehicleName(old)} has this id and was removed. Restore the vehicle first.`)
      : old.id;
  if (!cell) return new BadCell("No vehicle has this plate yet, and a new one needs the game's id.");
  return checked(idSchema, cell);
}
