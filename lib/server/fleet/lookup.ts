import type { Tx } from "@/lib/server/core/database/database";
import type { Character, Group, Vehicle, VehicleModel } from "@/lib/server/core/database/generated/client";
import { conflict, invalid, notFound } from "@/lib/server/core/errors";
import { vehicleName } from "./wording";

interface Lookup {
  /** The input that named it, if that is not the address. */
  field?: string;
  orRemoved?: boolean;
}

function required<Row extends { removedAt: Date | null }>(
  row: Row | null,
  kind: string,
  id: string,
  nameOf: (row: Row) => string,
  { field, orRemoved }: Lookup,
): Row {
  if (!row) {
    const message = `No ${kind} has the id “${id}”.`;
    throw field ? invalid({ [field]: message }) : notFound(message);
  }
  if (row.removedAt && !orRemoved) throw conflict(`${nameOf(row)} was removed. Restore the ${kind} first.`, field);
  return row;
}

const ownName = ({ name }: { name: string }): string => name;

export async function requireCharacter(tx: Tx, id: string, lookup: Lookup = {}): Promise<Character> {
  return required<Character>(await tx.character.findUnique({ where: { id } }), "character", id, ownName, lookup);
}

export async function requireVehicle(tx: Tx, id: string, lookup: Lookup = {}): Promise<Vehicle> {
  return required<Vehicle>(await tx.vehicle.findUnique({ where: { id } }), "vehicle", id, vehicleName, lookup);
}

export async function requireGroup(tx: Tx, id: string, lookup: Lookup = {}): Promise<Group> {
  return required<Group>(await tx.group.findUnique({ where: { id } }), "group", id, ownName, lookup);
}

export async function requireModel(tx: Tx, id: string, lookup: Lookup = {}): Promise<VehicleModel> {
  return required<VehicleModel>(await tx.vehicleModel.findUnique({ where: { id } }), "model", id, ownName, lookup);
}

/** The vehicle in the fleet with this plate, in any case. */
export async function vehicleWithPlate(tx: Tx, plate: string): Promise<{ id: string; plate: string } | undefined> {
  const rows = await tx.$queryRaw<{ id: string; plate: string }[]>`
    SELECT id, plate FROM "Vehicle" WHERE upper(plate) = upper(${plate}) AND "removedAt" IS NULL`;
  return rows[0];
}

export async function ownerOf(tx: Tx, vehicleId: string): Promise<{ id: string; name: string } | null> {
  return tx.character.findFirst({
    where: { ownerships: { some: { vehicleId, endedAt: null } } },
    select: { id: true, name: true },
  });
}
