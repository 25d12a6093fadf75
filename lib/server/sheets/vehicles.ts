import { idSchema } from "@/lib/api/contract/base";
import { plateSchema } from "@/lib/api/contract/vehicles";
import { BadCell, roundedNumber } from "@/lib/formats/csv/cells";
import type { Tx } from "@/lib/server/database/database";
import { texts } from "@/lib/server/database/sql";
import { named } from "@/lib/server/fleet/columns";
import { GRANT_IN_FORCE, setOwners } from "@/lib/server/fleet/intervals";
import { saveVehicles, type VehicleRow } from "@/lib/server/fleet/rows";
import { counted, vehicleName } from "@/lib/server/fleet/wording";
import { openDirectory, type Directory, type Found } from "./directory";
import { allGood, checked, compare, type Importer, type Meaning } from "./importer";

interface Described {
  id: string;
  plate: string | null;
  model: Found | null;
  owner: { id: string } | null;
}

interface Known extends Described {
  reportedModel: string | null;
  grantCount: number;
  removed: boolean;
}

interface Item extends VehicleRow {
  changesPlate: boolean;
  /** Undefined if it stays. */
  newOwnerId?: string | null;
}

function readKnown(tx: Tx, ids: string[], plates: string[]): Promise<Known[]> {
  return tx.$queryRaw`
    SELECT v.id, plate, "reportedModel", "removedAt" IS NOT NULL AS removed, ${named("VehicleModel", `v."modelId"`)} AS model,
      (SELECT json_build_object('id', "characterId") FROM "Ownership" WHERE "vehicleId" = v.id AND "endedAt" IS NULL) AS owner,
      (SELECT count(*)::int FROM "Grant" g WHERE g."vehicleId" = v.id AND ${GRANT_IN_FORCE}) AS "grantCount"
    FROM "Vehicle" v WHERE v.id IN (
      SELECT unnest(${texts(ids)})
      UNION SELECT id FROM "Vehicle" JOIN unnest(${texts(plates)}) asked ON upper(plate) = upper(asked) WHERE "removedAt" IS NULL)`;
}

const meaningOf = ({ id, plate, model, owner }: Described): Meaning => ({
  id,
  plate,
  model: model?.name ?? null,
  owner: owner?.id ?? null,
});

/** A column that the sheet lacks leaves things as they are; an empty cell means none. */
function optional<Old>(
  cell: string | undefined,
  old: Old | null | undefined,
  find: Directory,
): Found | Old | null | BadCell {
  return cell === undefined ? (old ?? null) : cell ? find(cell) : null;
}

export const vehicleImporter: Importer<"vehicles", Item> = {
  async prepare(tx, rows) {
    const ids = rows.map(({ id = "" }) => id);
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
    );

    // A vehicle whose own row gives it a plate is free to lose the one it has, so that two can swap.
    const inSheet = new Set(ids);
    const claims = new Map<string, string>();
    function claimPlate(cell: string, id: string | undefined): string | BadCell {
      const key = cell.toUpperCase();
      const holder = byPlate.get(key)?.id;
      const taker = claims.get(key) ?? (holder && !inSheet.has(holder) ? holder : id);
      if (taker !== id) return new BadCell(`The plate ${cell} is taken by the vehicle ${taker}.`);
      if (id) claims.set(key, id);
      return checked(plateSchema, cell);
    }

    return (cells) => {
      const old = cells.id ? byId.get(cells.id) : byPlate.get(cells.plate?.toUpperCase() ?? "");
      const read = {
        id: readId(cells.id, old),
        plate:
          cells.plate === undefined || (old && !cells.id)
            ? (old?.plate ?? null)
            : cells.plate
              ? claimPlate(cells.plate, cells.id)
              : null,
        model: optional(cells.model, old?.model, findModel),
        owner: optional(cells.owner, old?.owner, findOwner),
      };
      if (!allGood(read)) return { bad: read };

      const { id, plate, model, owner } = read;
      const changesOwner = owner?.id !== old?.owner?.id;
      const step = compare(meaningOf(read), old && meaningOf(old));
      if (changesOwner && old?.grantCount) step.note += ` That ends ${counted(old.grantCount, "grant")}.`;
      const item: Item = {
        id,
        plate,
        modelId: model?.id ?? null,
        reportedModel: old?.reportedModel,
        changesPlate: old !== undefined && old.plate !== plate,
        newOwnerId: changesOwner ? (owner?.id ?? null) : undefined,
      };
      return { key: id, item, ...step };
    };
  },

  makeRoom: (change, items) =>
    saveVehicles(
      change,
      items.filter(({ changesPlate }) => changesPlate).map((item) => ({ ...item, plate: null })),
    ),

  async apply(change, items) {
    await saveVehicles(change, items);
    await setOwners(
      change,
      items.flatMap(({ id, newOwnerId }) =>
        newOwnerId === undefined ? [] : [{ vehicleId: id, characterId: newOwnerId }],
      ),
    );
  },
  tables: ["Vehicle", "Ownership"],
  undoable: false,
};

function readId(cell: string | undefined, old: Known | undefined): string | BadCell {
  if (old)
    return old.removed
      ? new BadCell(`${vehicleName(old)} has this id and was removed. Restore the vehicle first.`)
      : old.id;
  if (!cell) return new BadCell("No vehicle has this plate yet, and a new one needs the game's id.");
  return roundedNumber(cell) ?? checked(idSchema, cell);
}
