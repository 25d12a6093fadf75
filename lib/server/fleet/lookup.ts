import type { Tx } from "@/lib/server/core/database/database";
import type { Character, Group, Vehicle, VehicleModel } from "@/lib/server/core/database/generated/client";
import { searchText } from "@/lib/server/core/database/search";
import { columnsOf, notNull, select } from "@/lib/server/core/database/select";
import { sql } from "@/lib/server/core/database/sql";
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

/** The vehicle in the fleet with this plate, in any case. Prisma's ILIKE would not use the index on `upper(plate)`. */
export async function vehicleWithPlate(tx: Tx, plate: string): Promise<{ id: string; plate: string } | undefined> {
  const v = columnsOf("Vehicle", "v");
  const [vehicle] = await select(
    tx,
    { id: v.id, plate: notNull(v.plate) },
    sql`FROM "Vehicle" v WHERE upper(${v.plate}) = upper(${plate}) AND ${v.removedAt} IS NULL`,
  );
  return vehicle;
}

/** Game servers and sheets refer to a model by its name, so no two share one, in any case. */
export async function checkModelNameIsFree(tx: Tx, name: string, forId?: string): Promise<void> {
  const twin = await tx.vehicleModel.findFirst({ where: { search: searchText(name), removedAt: null } });
  if (twin && twin.id !== forId) throw conflict(`There is a model called ${twin.name} already.`, "name");
}
