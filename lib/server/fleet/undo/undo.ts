import type { Outcome } from "@/lib/server/fleet/previews/preview";
import { requireThisSeason } from "@/lib/server/core/changes/season";
import type { Change } from "@/lib/server/core/changes/write";
import { conflict, notFound } from "@/lib/server/core/errors";
import { reverseIntervals } from "@/lib/server/fleet/intervals";
import { removeVehicle } from "@/lib/server/fleet/removals";
import { restoreRows, REMOVABLE } from "@/lib/server/fleet/restore";
import { conflictingChange } from "./conflicts";
import { intervalEntry } from "./intervals-of";
import { describeReturned, describeRunOut } from "./run-out";

/** Reverses what an earlier change did to rows other than intervals, and describes that in sentences. */
type UndoRows = (change: Change, earlier: number) => Promise<string[]>;

export async function undo(
  change: Change,
  { change: number, reason }: { change: number; reason?: string },
  undoImportedRows: UndoRows,
): Promise<Outcome> {
  const { tx } = change;
  const entry = await tx.auditEntry.findUnique({ where: { number } });
  if (!entry) throw notFound(`There is no change number ${number}.`);
  await requireThisSeason(tx, number, "This cannot be undone, because a new season has cleared what it changed.");
  if (!entry.undoable) throw conflict("A change of this kind cannot be undone. Make the opposite change instead.");
  const undone = await tx.auditEntry.findUnique({ where: { undoes: number } });
  if (undone) throw conflict(`${undone.actorName} has undone this already.`);
  const later = await conflictingChange(tx, number);
  if (later)
    throw conflict(
      `This cannot be undone, because a later change conflicts with it. Change ${later.number}, by ${later.actorName}: ${later.summary}`,
    );

  let restored = 0;
  for (const kind of REMOVABLE) restored += await restoreRows(change, kind, { removedIn: number });
  if (restored === 0 && entry.action.endsWith(".remove"))
    throw conflict("This cannot be undone: what it removed has since been restored, or its id has gone to another.");
  await reverseIntervals(change, number);
  if (entry.action === "vehicle.restore") await removeAgain(change, entry.subjectId!);
  const notes = await undoImportedRows(change, number);

  const runOut = await describeRunOut(change, number);
  const returned = runOut && (await describeReturned(change));
  const outcome = await intervalEntry(change, {
    action: "audit.undo",
    subjectId: entry.subjectId ?? undefined,
    summary: runOut
      ? `Undid change ${number} in part: ${entry.summary} ${returned ? `Brought back ${returned}. ` : ""}${runOut}`
      : `Undid change ${number}: ${entry.summary}`,
    reason,
    undoes: number,
    undoable: false,
  });
  const changedRows = restored + change.vehicles.size + change.characters.size;
  if (changedRows === 0 && !outcome.before && !outcome.after)
    throw conflict(`There is nothing to bring back. ${runOut ?? "All that it changed has run out or is as it was."}`);
  return { ...outcome, notes: runOut ? [...notes, runOut] : notes };
}

/** Call it once the restore's intervals are reversed, when any that is left was given later. */
async function removeAgain(change: Change, vehicleId: string): Promise<void> {
  const open = { where: { vehicleId, endedAt: null } };
  if ((await change.tx.ownership.count(open)) + (await change.tx.grant.count(open)) > 0)
    throw conflict("This cannot be undone, because the vehicle has since come into use. Remove it instead.");
  await removeVehicle(change, { id: vehicleId });
}
