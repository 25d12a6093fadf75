import type { Change, Entry, Unchanged } from "@/lib/server/changes/write";
import { conflict, notFound } from "@/lib/server/errors";
import { reverseIntervals } from "@/lib/server/fleet/intervals";
import { requireModel, vehicleWithPlate } from "@/lib/server/fleet/lookup";
import { conflictingChange } from "./conflicts";
import { intervalEntry } from "./intervals-of";

type Removable = "character" | "vehicle" | "group";
const PRESENT = { removedAt: null, removedIn: null };

export async function undo(change: Change, number: number, reason?: string): Promise<Entry> {
  const { tx } = change;
  const entry = await tx.auditEntry.findUnique({ where: { number } });
  if (!entry) throw notFound(`There is no change number ${number}.`);
  if (!entry.undoable) throw conflict("A change of this kind cannot be undone. Make the opposite change instead.");
  const undone = await tx.auditEntry.findUnique({ where: { undoes: number } });
  if (undone) throw conflict(`${undone.actorName} has undone this already.`);
  const later = await conflictingChange(tx, number);
  if (later)
    throw conflict(
      `This cannot be undone, because a later change conflicts with it. Change ${later.number}, by ${later.actorName}: ${later.summary}`,
    );

  await reverse(change, number);
  const subjectId = entry.subjectId ?? undefined;
  return intervalEntry(change, {
    action: "audit.undo",
    subjectId,
    summary: `Undid change ${number}: ${entry.summary}`,
    reason,
    undoes: number,
    undoable: false,
  });
}

async function reverse(change: Change, number: number): Promise<void> {
  for (const kind of ["character", "vehicle", "group"] as const) await bringBack(change, kind, { removedIn: number });
  await reverseIntervals(change, number);
}

/** Restores a row with all that its removal ended or, if later changes stand in the way of that, alone. */
export async function restoreRemoved(
  change: Change,
  kind: Removable,
  row: { id: string; name: string; removedIn: number | null },
): Promise<Entry | Unchanged> {
  const { id, name, removedIn } = row;
  if (removedIn === null) return { unchanged: `${name} has not been removed.` };
  const removal = await change.tx.auditEntry.findUniqueOrThrow({ where: { number: removedIn } });
  const whole = removal.undoable && removal.subjectId === id && !(await conflictingChange(change.tx, removedIn));
  await (whole ? reverse(change, removedIn) : bringBack(change, kind, { id }));
  return intervalEntry(change, {
    action: `${kind}.restore`,
    subjectId: id,
    summary: `Restored the ${kind} ${name}${whole ? "" : ", without the ownership and access that ended with its removal"}.`,
    undoes: whole ? removedIn : undefined,
    undoable: false,
  });
}

async function bringBack(
  { tx, characters, vehicles }: Change,
  kind: Removable,
  which: { id: string } | { removedIn: number },
): Promise<void> {
  const where = { ...which, removedAt: { not: null } };
  switch (kind) {
    case "character":
      for (const { id } of await tx.character.updateManyAndReturn({ where, data: PRESENT })) characters.add(id);
      return;
    case "vehicle":
      for (const { id, plate, modelId } of await tx.vehicle.findMany({ where })) {
        const holder = plate && (await vehicleWithPlate(tx, plate));
        if (holder)
          throw conflict(
            `The plate ${plate} has since gone to the vehicle ${holder.id}. Give that one another plate first.`,
          );
        if (modelId) await requireModel(tx, modelId);
        await tx.vehicle.update({ where: { id }, data: PRESENT });
        vehicles.add(id);
      }
      return;
    case "group":
      for (const { id, search } of await tx.group.findMany({ where })) {
        const twin = await tx.group.findFirst({ where: { search, removedAt: null } });
        if (twin) throw conflict(`There is now another group called ${twin.name}. Rename that one first.`);
        await tx.group.update({ where: { id }, data: PRESENT });
      }
  }
}
