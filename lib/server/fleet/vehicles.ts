import { isDeepStrictEqual } from "node:util";
import type { ParsedInputs } from "@/lib/api/contract";
import type { VehicleDetail } from "@/lib/api/contract/vehicles";
import { overridesText } from "@/lib/vehicle/overrides";
import { checkVersion } from "@/lib/server/core/changes/versions";
import { write, type Change, type Entry, type Unchanged, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { conflict } from "@/lib/server/core/errors";
import { holdsItsId } from "./held-ids";
import { setOwners } from "./intervals";
import { requireModel, requireVehicle, vehicleWithPlate } from "./lookup";
import { requireOwner } from "./ownership";
import { saveVehicles } from "./rows";
import { overridesOf, readVehicle } from "./vehicle-list";
import { vehicleName } from "./wording";

async function checkPlateIsFree(tx: Tx, plate: string, forId: string): Promise<void> {
  const holder = await vehicleWithPlate(tx, plate);
  if (holder && holder.id !== forId)
    throw conflict(`The vehicle ${holder.id} has the plate ${holder.plate} already.`, "plate");
}

export async function createVehicle(
  writer: Writer,
  { id, plate, modelId, ownerId = null, ownerGroupId }: ParsedInputs["vehicles"]["create"],
): Promise<VehicleDetail> {
  await write(writer, async (change) => {
    const { tx } = change;
    const known = await tx.vehicle.findUnique({ where: { id } });
    if (known && holdsItsId(known))
      throw conflict(
        `${vehicleName(known)} has that id${known.removedAt ? " and was removed. Restore that vehicle instead" : " already"}.`,
        "id",
      );
    await checkPlateIsFree(tx, plate, id);
    const model = await requireModel(tx, modelId, { field: "modelId" });
    const owner = await requireOwner(tx, { ownerId, ownerGroupId });

    await saveVehicles(change, [{ id, plate, modelId }]);
    if (owner) await setOwners(change, [{ vehicleId: id, characterId: ownerId, groupId: ownerGroupId }]);
    return {
      action: "vehicle.create",
      subjectId: id,
      summary: `Added ${plate} (${model.name})${owner ? `, owned by ${owner.name}` : ""}.`,
      after: { id, plate, model: model.name, owner: owner?.name ?? null },
    };
  });
  return readVehicle(writer.store.db, id);
}

export async function editVehicle(
  change: Change,
  input: ParsedInputs["vehicles"]["update"],
): Promise<Entry | Unchanged> {
  const { id, keepOverrides, expectedOverrides } = input;
  const { tx } = change;
  const old = await requireVehicle(tx, id);
  await checkVersion(tx, "Vehicle", {
    version: input.version,
    row: old,
    wanted: input,
    read: () => readVehicle(tx, id),
    describe: (now) => ({
      plate: `changed the plate to ${now.plate}`,
      modelId: `changed the model to ${now.model?.name}`,
    }),
  });
  const { plate = old.plate, modelId = old.modelId } = input;
  if (plate === old.plate && modelId === old.modelId) return { unchanged: "Nothing changed." };
  if (plate) await checkPlateIsFree(tx, plate, id);
  const oldModel = old.modelId && (await requireModel(tx, old.modelId, { orRemoved: true })).name;
  const model =
    modelId && modelId !== old.modelId ? (await requireModel(tx, modelId, { field: "modelId" })).name : oldModel;

  const overrides = modelId !== old.modelId && overridesOf(old);
  if (overrides && expectedOverrides && !isDeepStrictEqual(overrides, expectedOverrides)) {
    throw conflict(`The overrides of ${vehicleName(old)} have just changed, so its model was not. Look at them first.`);
  }
  const own = overrides && overridesText(overrides);

  await saveVehicles(change, [{ ...old, plate, modelId, keepOverrides }]);
  const changes = [plate !== old.plate && `the plate ${plate}`, modelId !== old.modelId && `the model ${model}`];
  return {
    action: "vehicle.update",
    subjectId: id,
    summary: `Gave ${vehicleName(old)} ${changes.filter(Boolean).join(" and ")}${own ? `, ${keepOverrides ? "keeping" : "ending"} ${own}` : ""}.`,
    before: { plate: old.plate, model: oldModel },
    after: { plate, model },
  };
}

export async function updateVehicle(writer: Writer, input: ParsedInputs["vehicles"]["update"]): Promise<VehicleDetail> {
  await write(writer, (change) => editVehicle(change, input));
  return readVehicle(writer.store.db, input.id);
}
