import type { Outcome } from "@/lib/server/fleet/previews/preview";
import type { Change } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { columnsOf, select } from "@/lib/server/core/database/select";
import { raw, sql } from "@/lib/server/core/database/sql";
import { removeCharacters, removeGroups, removeVehicles } from "@/lib/server/fleet/rows";
import { counted } from "@/lib/server/fleet/wording";
import { removeDemoHost } from "./demo-host";
import { removeModels } from "@/lib/server/models/rows";
import { demoIsPresent } from "./add";
import { DEMO_TABLES, keepOwnRows, nameIn, type DemoTable } from "./kept";

/** Archives the demo. What staff have made their own stays, and is the community's from then on. */
export async function removeDemo(change: Change): Promise<Outcome> {
  const { tx } = change;
  if (!(await demoIsPresent(tx))) return { unchanged: "There is no demo data." };
  const kept = await keepOwnRows(change);
  const vehicles = await demoRows(tx, "Vehicle");
  const characters = await demoRows(tx, "Character");
  const groups = await demoRows(tx, "Group");
  const models = await demoRows(tx, "VehicleModel");

  await removeVehicles(change, vehicles.ids);
  await removeGroups(change, groups.ids);
  await removeCharacters(change, characters.ids);
  await removeModels(change, models.ids);
  await removeDemoHost(tx);

  const going = [vehicles, characters, groups, models].filter(({ ids }) => ids.length > 0);
  const removed = `${counted(vehicles.ids.length, "vehicle")} and ${counted(characters.ids.length, "character")}`;
  const keptNames = kept.map(({ name }) => name);
  return {
    action: "demo.remove",
    summary: `Removed the demo fleet: ${removed}.${kept.length > 0 ? ` Kept as your own: ${keptNames.join(", ")}.` : ""}`,
    before: Object.fromEntries(going.map(({ noun, names }) => [`${noun}s`, names])),
    after: kept.length > 0 ? { kept: keptNames } : null,
    notes: [
      ...kept.map(({ table, name, why }) => `The ${DEMO_TABLES[table]} ${name} stays as your own: ${why}.`),
      ...going.map(({ noun, names }) => `To be removed, ${counted(names.length, noun)}: ${names.join(", ")}.`),
    ],
    withoutLossesOf: characters.ids,
  };
}

async function demoRows(tx: Tx, table: DemoTable): Promise<{ noun: string; ids: string[]; names: string[] }> {
  const rows = await select(
    tx,
    { id: columnsOf(table, "d").id, name: nameIn(table, "d") },
    sql`FROM ${raw(`"${table}"`)} d WHERE demo AND "removedAt" IS NULL ORDER BY search`,
  );
  return { noun: DEMO_TABLES[table], ids: rows.map(({ id }) => id), names: rows.map(({ name }) => name) };
}
