// What players did in the game. Each is safe to send again.
import type { Receipt } from "@/lib/api/contract/base";
import { write, type Writer } from "@/lib/server/core/changes/write";
import { conflict } from "@/lib/server/core/errors";
import { requireCharacter } from "@/lib/server/fleet/lookup";
import { transferVehicle } from "@/lib/server/fleet/ownership";
import { removeCharacter, removeVehicle } from "@/lib/server/fleet/removals";

const DELETED = "Deleted in the game";

interface Sale {
  /** The vehicle's. */
  id: string;
  saleId: string;
  buyerId: string | null;
  expectedOwnerId: string | null;
}

export function recordSale(writer: Writer, hostId: string, sale: Sale): Promise<Receipt> {
  return write(writer, async (change) => {
    const { id, saleId, buyerId, expectedOwnerId } = sale;
    const { tx, at } = change;
    const key = { hostId, saleId };
    const earlier = await tx.hostSale.findUnique({ where: { hostId_saleId: key } });
    if (earlier?.vehicleId === id && earlier.buyerId === buyerId)
      return { unchanged: "This sale was recorded already." };
    if (earlier) throw conflict(`The id “${saleId}” was used for another sale.`, "saleId");
    if (buyerId !== null) await requireCharacter(tx, buyerId, { field: "buyerId" });
    await tx.hostSale.create({ data: { ...key, vehicleId: id, buyerId, createdAt: at } });
    return transferVehicle(change, { id, ownerId: buyerId, expectedOwnerId, reason: "Sold in the game" });
  });
}

export function recordVehicleDeleted(writer: Writer, id: string): Promise<Receipt> {
  return write(writer, async (change) => {
    const vehicle = await change.tx.vehicle.findUnique({ where: { id, removedAt: null } });
    if (!vehicle) return { unchanged: `The fleet has no vehicle with the id “${id}”.` };
    return removeVehicle(change, { id, reason: DELETED });
  });
}

export function recordCharacterDeleted(writer: Writer, id: string): Promise<Receipt> {
  return write(writer, async (change) => {
    const character = await change.tx.character.findUnique({ where: { id, removedAt: null } });
    if (!character) return { unchanged: `The fleet has no character with the id “${id}”.` };
    return removeCharacter(change, { id, reason: DELETED });
  });
}
