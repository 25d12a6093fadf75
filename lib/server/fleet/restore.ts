import { conflictingChange } from "./undo/conflicts";
import { intervalEntry } from "./undo/intervals-of";
import type { Outcome } from "./previews/preview";
import type { Change } from "@/lib/server/core/changes/write";
import { conflict } from "@/lib/server/core/errors";
import { restoration } from "./demo-rows";
import { reopenIntervals } from "./intervals";
import {
  checkModelNameIsFree,
  requireCharacter,
  requireGroup,
  requireModel,
  requireVehicle,
  vehicleWithPlate,
} from "./lookup";
import { findObstacles, type Obstacle } from "./restore-obstacles";
import { counted, vehicleName } from "./wording";

export const REMOVABLE = ["character", "vehicle", "group"] as const;
type Removable = (typeof REMOVABLE)[number];

const LOOKUPS = { character: requireCharacter, vehicle: requireVehicle, group: requireGroup };

export const restoreCharacter = (change: Change, { id }: { id: string }): Promise<Outcome> =>
  restore(change, "character", id);
export const restoreVehicle = (change: Change, { id }: { id: string }): Promise<Outcome> =>
  restore(change, "vehicle", id);
export const restoreGroup = (change: Change, { id }: { id: string }): Promise<Outcome> => restore(change, "group", id);

/** Restores a row with all that its removal ended and that can still start again. The notes name the rest. */
async function restore(change: Change, kind: Removable, id: string): Promise<Outcome> {
  const { tx } = change;
  const row = await LOOKUPS[kind](tx, id, { orRemoved: true });
  const name = "name" in row ? row.name : vehicleName(row);
  const { removedIn } = row;
  if (removedIn === null) return { unchanged: `${name} has not been removed.` };
  const removal = await tx.auditEntry.findUniqueOrThrow({ where: { number: removedIn } });
  const entry = (rest: string, undoes?: number): Promise<Outcome> =>
    intervalEntry(change, {
      action: `${kind}.restore`,
      subjectId: id,
      summary: `Restored the ${kind} ${name}${rest}.`,
      undoes,
      undoable: false,
    });

  const model = "modelId" in row && row.modelId && (await requireModel(tx, row.modelId, { orRemoved: true }));
  const notes = model && model.removedAt ? [`Its model, ${model.name}, comes back too.`] : [];
  await restoreRows(change, kind, { id });
  if (removal.subjectId !== id) {
    notes.push(`${name} went with others in change ${removedIn}, and comes back without any ownership or access.`);
    return { ...(await entry(", without the ownership and access that ended with its removal")), notes };
  }

  const isUndo = !(await conflictingChange(tx, removedIn));
  const obstacles = await findObstacles(change, removedIn);
  await reopenIntervals(change, removedIn, obstacles);
  return {
    ...(await entry(leftOut(obstacles), isUndo ? removedIn : undefined)),
    notes: [...notes, ...obstacles.map(({ sentence }) => sentence)],
  };
}

function leftOut(obstacles: Obstacle[]): string {
  const counts = (["Ownership", "Grant", "Membership"] as const).flatMap((table) => {
    const count = obstacles.filter((obstacle) => obstacle.table === table).length;
    return count > 0 ? counted(count, table.toLowerCase()) : [];
  });
  return counts.length > 0 ? `, without ${new Intl.ListFormat("en-GB").format(counts)} that could not come back` : "";
}

/** Marks removed rows as present again, and counts them. */
export async function restoreRows(
  { tx, characters, vehicles }: Change,
  kind: Removable,
  which: { id: string } | { removedIn: number },
): Promise<number> {
  const where = { ...which, removedAt: { not: null } };
  const data = await restoration(tx);
  switch (kind) {
    case "character": {
      const rows = await tx.character.updateManyAndReturn({ where, data });
      for (const { id } of rows) characters.add(id);
      return rows.length;
    }
    case "vehicle": {
      const rows = await tx.vehicle.findMany({ where, include: { model: true } });
      for (const { id, plate, model } of rows) {
        const holder = plate && (await vehicleWithPlate(tx, plate));
        if (holder)
          throw conflict(
            `The plate ${plate} has since gone to the vehicle ${holder.id}. Give that one another plate first.`,
          );
        if (model?.demo && model.removedAt) {
          await checkModelNameIsFree(tx, model.name);
          await tx.vehicleModel.updateMany({ where: { id: model.id }, data });
        } else if (model) await requireModel(tx, model.id);
        await tx.vehicle.update({ where: { id }, data });
        vehicles.add(id);
      }
      return rows.length;
    }
    case "group": {
      const rows = await tx.group.findMany({ where });
      for (const { id, search } of rows) {
        const twin = await tx.group.findFirst({ where: { search, removedAt: null } });
        if (twin) throw conflict(`There is now another group called ${twin.name}. Rename that one first.`);
        await tx.group.update({ where: { id }, data });
      }
      return rows.length;
    }
  }
}
