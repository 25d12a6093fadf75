import type { PreviewPage } from "@/lib/api/contract/previews";
import type { Named } from "@/lib/api/contract/refs";
import type { TransferPreview } from "@/lib/api/contract/vehicles";
import { endedBy } from "./undo/intervals-of";
import { effectOf } from "./previews/effect";
import { describeOutcome, dryRun } from "./previews/preview";
import type { Change, Entry, Unchanged, Writer } from "@/lib/server/core/changes/write";
import { conflict } from "@/lib/server/core/errors";
import { setOwners } from "./intervals";
import { requireCharacter, requireVehicle } from "./lookup";
import { ownerOf } from "./owners";
import { counted, vehicleName } from "./wording";

const LOSSES_SHOWN = 200;

export interface Transfer {
  id: string;
  ownerId: string | null;
  /** Left out where a preview's fingerprint guards the transfer. */
  expectedOwnerId?: string | null;
  reason?: string;
}

/** Of two racing transfers, the second finds an owner that it did not expect. A repeat of the first changes nothing. */
export async function transferVehicle(
  change: Change,
  { id, ownerId, expectedOwnerId, reason }: Transfer,
): Promise<Entry | Unchanged> {
  const { tx } = change;
  const name = vehicleName(await requireVehicle(tx, id));
  const from = await ownerOf(tx, id);
  const ownerText = from ? `belongs to ${from.name}` : "has no owner";
  if (ownerId === (from?.id ?? null)) return { unchanged: `${name} ${ownerText} already.` };
  if (expectedOwnerId !== undefined && expectedOwnerId !== (from?.id ?? null))
    throw conflict(`${name} changed hands in the meantime: it now ${ownerText}. Nothing was changed.`);

  const to = ownerId === null ? null : await requireCharacter(tx, ownerId, { field: "ownerId" });
  const ended = await setOwners(change, [{ vehicleId: id, characterId: ownerId }]);
  return {
    action: "vehicle.transfer",
    subjectId: id,
    summary: `${describeTransfer(name, from, to)}${ended > 0 ? `, ending ${counted(ended, "grant")}` : ""}.`,
    reason,
    before: { owner: from?.name ?? null, grants: (await endedBy(change)).grants },
    after: { owner: to?.name ?? null },
    undoable: true,
  };
}

function describeTransfer(vehicle: string, from: Named | null, to: Named | null): string {
  if (!to) return `Released ${vehicle} from ${from!.name}`;
  return from ? `Transferred ${vehicle} from ${from.name} to ${to.name}` : `Assigned ${vehicle} to ${to.name}`;
}

export function previewTransfer(
  writer: Writer,
  { id, ownerId, ...page }: { id: string; ownerId?: string } & PreviewPage,
): Promise<TransferPreview> {
  return dryRun(writer, async (change) => {
    const currentOwner = await ownerOf(change.tx, id);
    const outcome = await transferVehicle(change, { id, ownerId: ownerId ?? null });
    const { losses } = await describeOutcome(change, outcome, { limit: LOSSES_SHOWN });
    return {
      currentOwner,
      grantsEnded: (await effectOf(change)).ended.filter(({ type }) => type === "grant").length,
      lossCount: losses.total,
      losses: losses.items,
      preview: await describeOutcome(change, outcome, page),
    };
  });
}
