import type { PreviewPage } from "@/lib/api/contract/previews";
import type { Named } from "@/lib/api/contract/refs";
import type { TransferPreview } from "@/lib/api/contract/vehicles";
import { endedBy } from "./undo/intervals-of";
import { effectOf } from "./previews/effect";
import { describeOutcome, dryRun } from "./previews/preview";
import type { Change, Entry, Unchanged, Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { conflict, invalid } from "@/lib/server/core/errors";
import { checkIsNotImpounded } from "./impounds";
import { setOwners } from "./intervals";
import { requireCharacter, requireGroup, requireVehicle } from "./lookup";
import { ownerOf, type Owner } from "./owners";
import { counted, vehicleName } from "./wording";

const LOSSES_SHOWN = 200;

export interface Transfer {
  id: string;
  /** With neither this nor `ownerGroupId`, the vehicle is left without an owner. */
  ownerId?: string | null;
  ownerGroupId?: string | null;
  /** Both are left out where a preview's fingerprint guards the transfer. */
  expectedOwnerId?: string | null;
  expectedOwnerGroupId?: string | null;
  reason?: string;
}

function isOwner(owner: Owner | null, characterId?: string | null, groupId?: string | null): boolean {
  if (!owner) return !characterId && !groupId;
  return owner.type === "group" ? owner.id === groupId && !characterId : owner.id === characterId && !groupId;
}

/** The character or group that an input names as an owner, if it names one. */
export async function requireOwner(
  tx: Tx,
  { ownerId, ownerGroupId }: Pick<Transfer, "ownerId" | "ownerGroupId">,
): Promise<Named | null> {
  if (ownerId && ownerGroupId) throw invalid({ ownerGroupId: "A vehicle has one owner: a character or a group." });
  if (ownerGroupId) return requireGroup(tx, ownerGroupId, { field: "ownerGroupId" });
  return ownerId ? requireCharacter(tx, ownerId, { field: "ownerId" }) : null;
}

/** Of two racing transfers, the second finds an owner that it did not expect. A repeat of the first changes nothing. */
export async function transferVehicle(change: Change, transfer: Transfer): Promise<Entry | Unchanged> {
  const { id, ownerId = null, ownerGroupId, expectedOwnerId, expectedOwnerGroupId, reason } = transfer;
  const { tx } = change;
  const vehicle = await requireVehicle(tx, id);
  const name = vehicleName(vehicle);
  const from = await ownerOf(tx, id);
  const ownerText = from ? `belongs to ${from.name}` : "has no owner";
  if (isOwner(from, ownerId, ownerGroupId)) return { unchanged: `${name} ${ownerText} already.` };
  await checkIsNotImpounded(tx, vehicle, "change hands");
  const expects = expectedOwnerId !== undefined || expectedOwnerGroupId !== undefined;
  if (expects && !isOwner(from, expectedOwnerId, expectedOwnerGroupId))
    throw conflict(
      from?.type === "group" && !expectedOwnerGroupId
        ? `${name} belongs to the group ${from.name}. Nothing was changed.`
        : `${name} changed hands in the meantime: it now ${ownerText}. Nothing was changed.`,
    );

  const to = await requireOwner(tx, transfer);
  const ended = await setOwners(change, [{ vehicleId: id, characterId: ownerId, groupId: ownerGroupId }]);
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
  { id, ownerId, ownerGroupId, ...page }: Pick<Transfer, "id" | "ownerId" | "ownerGroupId"> & PreviewPage,
): Promise<TransferPreview> {
  return dryRun(writer, async (change) => {
    const owner = await ownerOf(change.tx, id);
    const outcome = await transferVehicle(change, { id, ownerId, ownerGroupId });
    const { losses } = await describeOutcome(change, outcome, { limit: LOSSES_SHOWN });
    return {
      currentOwner: owner?.type === "character" ? { id: owner.id, name: owner.name } : null,
      currentOwnerGroup: owner?.type === "group" ? { id: owner.id, name: owner.name } : null,
      grantsEnded: (await effectOf(change)).ended.filter(({ type }) => type === "grant").length,
      lossCount: losses.total,
      losses: losses.items,
      preview: await describeOutcome(change, outcome, page),
    };
  });
}
