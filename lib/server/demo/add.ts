import { randomUUID } from "node:crypto";
import type { Receipt } from "@/lib/api/contract/base";
import { write, type Change, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { searchText } from "@/lib/server/core/database/search";
import { sql, table } from "@/lib/server/core/database/sql";
import {
  endGrants,
  giveGrants,
  GRANT_KEY_COLUMNS,
  joinGroup,
  sameGrant,
  setOwners,
  startImpounds,
  type NewGrant,
} from "@/lib/server/fleet/intervals";
import { vehicleWithPlate } from "@/lib/server/fleet/lookup";
import { saveCharacters, saveVehicles } from "@/lib/server/fleet/rows";
import { counted } from "@/lib/server/fleet/wording";
import { addDemoModels } from "./add-models";
import { CHARACTERS, GRANTS, GROUPS, idOf, IMPOUND, VEHICLES, type DemoGrant } from "./cast";

const ACTION = "demo.add";
const DAY_MS = 86_400_000;

export async function demoWasAdded(tx: Tx): Promise<boolean> {
  return (await tx.auditEntry.findFirst({ where: { action: ACTION }, select: { number: true } })) !== null;
}

export async function demoIsPresent(tx: Tx): Promise<boolean> {
  const where = { demo: true, removedAt: null };
  return (
    (await tx.vehicle.count({ where })) +
      (await tx.character.count({ where })) +
      (await tx.vehicleModel.count({ where })) >
    0
  );
}

/** Whatever of the demo would clash with a real row is left out. */
export function addDemo(writer: Writer): Promise<Receipt> {
  return write(writer, async (now) => {
    if (await demoIsPresent(now.tx)) return { unchanged: "The demo fleet is here already." };
    const day = (days: number): Date => new Date(now.at.getTime() + days * DAY_MS);
    // With a past, the demo has expired and revoked grants to explain.
    const lastMonth = { ...now, at: day(-30) };

    const characters = await addCharacters(lastMonth);
    const groups = await addGroups(lastMonth, characters);
    const vehicles = await addVehicles(lastMonth, await addDemoModels(now), characters, groups);

    const rowsOf = ({ plates, to, level, reason, ends }: DemoGrant): NewGrant[] => {
      const grantee = groups.has(to)
        ? { groupId: groups.get(to) }
        : characters.has(idOf(to)) && { characterId: idOf(to) };
      const expiresAt = ends === undefined ? null : day(ends).toISOString();
      return plates
        .map(idOf)
        .flatMap((vehicleId) =>
          grantee && vehicles.has(vehicleId) ? { vehicleId, ...grantee, level, reason, expiresAt } : [],
        );
    };
    await giveGrants(lastMonth, GRANTS.flatMap(rowsOf));
    const revoked = table(GRANTS.filter((grant) => grant.revoked).flatMap(rowsOf), GRANT_KEY_COLUMNS);
    await endGrants(
      { ...now, at: day(-6) },
      sql`EXISTS (SELECT FROM ${revoked} WHERE ${sameGrant("g", "given")})`,
      "revoked",
    );
    if (vehicles.has(idOf(IMPOUND.plate)))
      await startImpounds({ ...now, at: day(-IMPOUND.daysAgo) }, [
        { vehicleId: idOf(IMPOUND.plate), reason: IMPOUND.reason },
      ]);

    const summary = `Added the demo fleet: ${counted(vehicles.size, "vehicle")}, ${counted(characters.size, "character")} and ${counted(groups.size, "group")}.`;
    return { action: ACTION, summary };
  });
}

async function addCharacters(change: Change): Promise<Set<string>> {
  const { character } = change.tx;
  const real = await character.findMany({ where: { id: { in: CHARACTERS.map(({ id }) => id) }, demo: false } });
  const free = CHARACTERS.filter(({ id }) => !real.some((row) => row.id === id));
  await saveCharacters(
    change,
    free.map((row) => ({ ...row, demo: true })),
  );
  return new Set(free.map(({ id }) => id));
}

/** Ids by name. */
async function addGroups(change: Change, characters: Set<string>): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const [name, members] of Object.entries(GROUPS)) {
    const row = { id: randomUUID(), name, search: searchText(name), demo: true, createdAt: change.at };
    const { count } = await change.tx.group.createMany({ data: row, skipDuplicates: true });
    if (count === 0) continue;
    await joinGroup(
      change,
      row.id,
      members.map(idOf).filter((id) => characters.has(id)),
    );
    ids.set(name, row.id);
  }
  return ids;
}

async function addVehicles(
  change: Change,
  modelIds: Map<string, string>,
  characters: Set<string>,
  groups: Map<string, string>,
): Promise<Set<string>> {
  const { tx } = change;
  const free = [];
  for (const [plate, model, owner] of VEHICLES) {
    const id = idOf(plate);
    if ((await tx.vehicle.count({ where: { id, demo: false } })) || (await vehicleWithPlate(tx, plate))) continue;
    free.push({ id, plate, modelId: modelIds.get(model)!, demo: true, owner: owner ?? "" });
  }
  await saveVehicles(change, free);
  await setOwners(
    change,
    free.map(({ id, owner }) => ({
      vehicleId: id,
      characterId: characters.has(idOf(owner)) ? idOf(owner) : null,
      groupId: groups.get(owner),
    })),
  );
  return new Set(free.map(({ id }) => id));
}
