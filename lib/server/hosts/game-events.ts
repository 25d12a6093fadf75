// What happens to vehicles and characters in the game. Each is safe to send again.
import type { ParsedInputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { conflict, forbidden, invalid } from "@/lib/server/core/errors";
import { impoundVehicle, releaseImpound } from "@/lib/server/fleet/impounds";
import { requireCharacter, requireGroup } from "@/lib/server/fleet/lookup";
import { ownerOf, type Owner } from "@/lib/server/fleet/owners";
import { transferVehicle } from "@/lib/server/fleet/ownership";
import { removeCharacter, removeVehicle } from "@/lib/server/fleet/removals";
import { editVehicle } from "@/lib/server/fleet/vehicles";
import { withdrawing } from "./disagreements/claims";
import { requestOf, writeOnce } from "./requests";

type Inputs = ParsedInputs["host"];

export const DELETED = "Deleted in the game";

const money = new Intl.NumberFormat("en", { maximumFractionDigits: 20 });

/** A vehicle with an owner is sold by that owner, bought by its buyer, or moved by the game itself. */
async function checkMaySell(tx: Tx, owner: Owner | null, { byCharacterId, buyerId }: Inputs["sell"]): Promise<void> {
  if (!byCharacterId || !owner) return;
  if (owner.type === "character") {
    if (byCharacterId === owner.id || byCharacterId === buyerId) return;
    throw forbidden(`Only ${owner.name}, who owns the vehicle, or its buyer can make this sale.`);
  }
  const isMember = await tx.membership.count({
    where: { groupId: owner.id, characterId: byCharacterId, endedAt: null },
  });
  if (isMember || byCharacterId !== buyerId)
    throw forbidden(
      `The vehicle belongs to ${owner.name}. The game sells it in the group’s name, with no byCharacterId.`,
    );
}

export function recordSale(writer: Writer, { saleId, ...input }: Inputs["sell"]): Promise<Receipt> {
  const { id, buyerId, buyerGroupId = null, expectedOwnerId, expectedOwnerGroupId = null, price = null } = input;
  if (buyerId && buyerGroupId) throw invalid({ buyerGroupId: "A sale has one buyer: a character or a group." });
  const request = { ...requestOf("sale", { ...input, requestId: saleId }), alongside: withdrawing(id, "owner") };
  return writeOnce(writer, request, async (change) => {
    const { tx } = change;
    if (buyerId) await requireCharacter(tx, buyerId, { field: "buyerId" });
    if (buyerGroupId) await requireGroup(tx, buyerGroupId, { field: "buyerGroupId" });
    const seller = await ownerOf(tx, id);
    const outcome = await transferVehicle(change, {
      id,
      ownerId: buyerId,
      ownerGroupId: buyerGroupId,
      expectedOwnerId,
      expectedOwnerGroupId,
      reason: "Sold in the game",
    });
    if ("unchanged" in outcome) {
      if (buyerId === expectedOwnerId && buyerGroupId === expectedOwnerGroupId) return outcome;
      // On a 200 the game would take the money for a vehicle that the buyer has by another sale.
      throw conflict(`${outcome.unchanged} This sale was not recorded.`);
    }
    await checkMaySell(tx, seller, { ...input, saleId });
    if (price === null) return outcome;
    const summary = `${outcome.summary} The price was ${money.format(price)}.`;
    return { ...outcome, summary, after: { ...outcome.after, price } };
  });
}

export function recordPlate(writer: Writer, input: Inputs["changePlate"]): Promise<Receipt> {
  const { id, plate } = input;
  return writeOnce(writer, { ...requestOf("plate", input), alongside: withdrawing(id, "plate") }, (change) =>
    editVehicle(change, { id, plate, keepOverrides: true }),
  );
}

export function recordImpound(writer: Writer, input: Inputs["impound"]): Promise<Receipt> {
  return writeOnce(writer, requestOf("impound", input), (change) => impoundVehicle(change, input));
}

export function recordRelease(writer: Writer, input: Inputs["releaseImpound"]): Promise<Receipt> {
  return writeOnce(writer, requestOf("release", input), (change) => releaseImpound(change, input));
}

export function recordVehicleDeleted(writer: Writer, input: Inputs["removeVehicle"]): Promise<Receipt> {
  const { id } = input;
  return writeOnce(
    writer,
    { ...requestOf("delete-vehicle", input), alongside: withdrawing(id, "removed") },
    async (change) => {
      const vehicle = await change.tx.vehicle.findUnique({ where: { id, removedAt: null } });
      if (!vehicle) return { unchanged: `The fleet has no vehicle with the id “${id}”.` };
      return removeVehicle(change, { id, reason: DELETED });
    },
  );
}

export function recordCharacterDeleted(writer: Writer, input: Inputs["removeCharacter"]): Promise<Receipt> {
  const { id } = input;
  return writeOnce(writer, requestOf("delete-character", input), async (change) => {
    const character = await change.tx.character.findUnique({ where: { id, removedAt: null } });
    if (!character) return { unchanged: `The fleet has no character with the id “${id}”.` };
    return removeCharacter(change, { id, reason: DELETED });
  });
}
