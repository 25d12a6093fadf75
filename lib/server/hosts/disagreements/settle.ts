// How an admin takes a side.
import type { Change, Entry, Unchanged } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Disagreement } from "@/lib/server/core/database/generated/client";
import { conflict } from "@/lib/server/core/errors";
import { requireVehicle } from "@/lib/server/fleet/lookup";
import { transferVehicle } from "@/lib/server/fleet/ownership";
import type { Outcome } from "@/lib/server/fleet/previews/preview";
import { restoreVehicle } from "@/lib/server/fleet/restore";
import { editVehicle } from "@/lib/server/fleet/vehicles";
import { vehicleName } from "@/lib/server/fleet/wording";
import { recordingRows } from "@/lib/server/sheets/imported-rows";
import { ownerOfSide } from "./sides";

interface Settling {
  id: number;
  reason?: string;
}

async function requireDisagreement(tx: Tx, id: number): Promise<Disagreement & { host: { name: string } }> {
  const found = await tx.disagreement.findUnique({ where: { id }, include: { host: { select: { name: true } } } });
  if (!found)
    throw conflict("This disagreement has been settled, or one of its sides has moved since. Nothing was changed.");
  return found;
}

const ACCEPT: Record<Disagreement["kind"], (change: Change, claim: Disagreement) => Promise<Outcome>> = {
  owner: (change, { vehicleId, game }) => transferVehicle(change, { id: vehicleId, ...ownerOfSide(game) }),
  plate: acceptPlate,
  // It is a change in its own right and no undo of the removal, so that it can itself be undone.
  removed: async (change, { vehicleId }) => ({
    ...(await restoreVehicle(change, { id: vehicleId })),
    undoes: undefined,
    undoable: true,
  }),
};

/** Makes the ordinary change that brings the record into line, which closes the disagreement. */
export async function takeGamesSide(change: Change, { id, reason }: Settling): Promise<Outcome> {
  const claim = await requireDisagreement(change.tx, id);
  return { ...(await ACCEPT[claim.kind](change, claim)), reason: reason || `As ${claim.host.name} has it` };
}

/** The row is recorded as an import's is, so that undo can put the plate back. */
async function acceptPlate(change: Change, { vehicleId: id, game: plate }: Disagreement): Promise<Outcome> {
  let outcome!: Outcome;
  await recordingRows(change, "vehicles", [id], async () => {
    outcome = await editVehicle(change, { id, plate, keepOverrides: true });
  });
  return { ...outcome, undoable: true };
}

export async function keepMotorpoolsSide({ tx }: Change, { id, reason }: Settling): Promise<Entry | Unchanged> {
  const { vehicleId, kind, game, kept, host } = await requireDisagreement(tx, id);
  if (kept) return { unchanged: "Motorpool’s side was kept already." };
  await tx.disagreement.updateMany({ where: { vehicleId, kind, game }, data: { kept: true } });
  const name = vehicleName(await requireVehicle(tx, vehicleId, { orRemoved: true }));
  const summary =
    kind === "removed"
      ? `Kept ${name} removed, though it is in play on ${host.name}.`
      : `Kept the ${kind} of ${name}, though ${host.name} has another.`;
  return { action: "vehicle.keep", subjectId: vehicleId, summary, reason };
}
