import { isDeepStrictEqual } from "node:util";
import type { ParsedInputs } from "@/lib/api/contract";
import type { VehicleDetail } from "@/lib/api/contract/vehicles";
import { OFFSET_NAMES, type OffsetName } from "@/lib/vehicle/offsets";
import { engineVector, PROPERTY_NAMES } from "@/lib/vehicle/vector-text";
import { checkVersion } from "@/lib/server/core/changes/versions";
import { write, type Writer } from "@/lib/server/core/changes/write";
import { requireVehicle } from "./lookup";
import { overridesOf, readVehicle } from "./vehicle-list";
import { vehicleName } from "./wording";

function describe({ model, overrides }: VehicleDetail): Record<OffsetName | "modelId", string> {
  const edit = (name: OffsetName): string =>
    overrides[name]
      ? `set ${PROPERTY_NAMES[name]} to ${engineVector(overrides[name])}`
      : `ended the override of ${PROPERTY_NAMES[name]}`;
  const edits = Object.fromEntries(OFFSET_NAMES.map((name) => [name, edit(name)])) as Record<OffsetName, string>;
  return { ...edits, modelId: `changed the model to ${model?.name}` };
}

/** Sets the overrides that are given. Null ends one. */
export async function setOverrides(
  writer: Writer,
  { id, overrides, version }: ParsedInputs["vehicles"]["updateOverrides"],
): Promise<VehicleDetail> {
  await write(writer, async ({ tx, vehicles }) => {
    const vehicle = await requireVehicle(tx, id);
    const before = overridesOf(vehicle);
    await checkVersion(tx, "Vehicle", {
      version,
      row: { ...vehicle, ...before },
      wanted: overrides,
      reliesOn: ["modelId"],
      read: () => readVehicle(tx, id),
      describe,
    });
    const given = Object.entries(overrides).filter(([, offset]) => offset !== undefined);
    const after = { ...before, ...Object.fromEntries(given) };
    if (isDeepStrictEqual(before, after)) return { unchanged: "Nothing changed." };

    await tx.vehicle.update({
      where: { id },
      data: Object.fromEntries(OFFSET_NAMES.map((name) => [name, after[name] ?? []])),
    });
    vehicles.add(id);
    const overridden = OFFSET_NAMES.filter((name) => after[name]).map((name) => PROPERTY_NAMES[name]);
    const summary = `${vehicleName(vehicle)} now ${overridden.length > 0 ? `overrides ${overridden.join(", ")}` : "follows its model's layout"}.`;
    return { action: "vehicle.override", subjectId: id, summary, before, after };
  });
  return readVehicle(writer.store.db, id);
}
