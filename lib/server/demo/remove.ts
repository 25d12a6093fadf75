import type { Receipt } from "@/lib/api/contract/base";
import { CURRENT_ACCESS } from "@/lib/server/access/current";
import { write, type Writer } from "@/lib/server/changes/write";
import type { Tx } from "@/lib/server/database/database";
import { raw, sql, type Sql } from "@/lib/server/database/sql";
import { GRANT_IN_FORCE } from "@/lib/server/fleet/intervals";
import { removeCharacters, removeGroups, removeVehicles } from "@/lib/server/fleet/rows";
import { counted } from "@/lib/server/fleet/wording";
import { removeDemoHost } from "@/lib/server/hosts/demo-host";
import { removeModels } from "@/lib/server/models/rows";
import { demoIsPresent } from "./add";

type Table = "Vehicle" | "Character" | "Group" | "VehicleModel";

const isReal = (table: Table, id: string): Sql => raw(`EXISTS (SELECT FROM "${table}" WHERE id = ${id} AND NOT demo)`);

/** Demo rows `d` that real ones use. A row that is kept counts as real for the tables after it. */
const IN_USE: [Table, Sql][] = [
  [
    "Vehicle",
    sql`EXISTS (SELECT FROM ${CURRENT_ACCESS} a WHERE a."vehicleId" = d.id AND ${isReal("Character", `a."characterId"`)})
      OR EXISTS (SELECT FROM "Grant" g WHERE g."vehicleId" = d.id AND ${GRANT_IN_FORCE} AND ${isReal("Group", `g."groupId"`)})`,
  ],
  [
    "Character",
    sql`EXISTS (SELECT FROM ${CURRENT_ACCESS} a WHERE a."characterId" = d.id AND a.type <> 'group' AND ${isReal("Vehicle", `a."vehicleId"`)})
      OR EXISTS (SELECT FROM "Membership" m WHERE m."characterId" = d.id AND m."endedAt" IS NULL AND ${isReal("Group", `m."groupId"`)})`,
  ],
  [
    "Group",
    sql`EXISTS (SELECT FROM "Grant" g WHERE g."groupId" = d.id AND ${GRANT_IN_FORCE} AND ${isReal("Vehicle", `g."vehicleId"`)})
      OR EXISTS (SELECT FROM "Membership" m WHERE m."groupId" = d.id AND m."endedAt" IS NULL AND ${isReal("Character", `m."characterId"`)})`,
  ],
  [
    "VehicleModel",
    sql`EXISTS (SELECT FROM "Vehicle" v WHERE v."modelId" = d.id AND NOT v.demo)
      OR EXISTS (SELECT FROM "LayoutRevision" WHERE "modelId" = d.id AND number > 1)`,
  ],
];

/** Archives the demo. What real rows use stays, and is the community's own from then on. */
export function removeDemo(writer: Writer): Promise<Receipt> {
  return write(writer, async (change) => {
    const { tx } = change;
    if (!(await demoIsPresent(tx))) return { unchanged: "There is no demo data." };
    let kept = 0;
    for (const [table, inUse] of IN_USE) {
      kept +=
        await tx.$executeRaw`UPDATE ${raw(`"${table}"`)} d SET demo = false WHERE demo AND "removedAt" IS NULL AND (${inUse})`;
    }

    const [vehicles, characters] = [await demoIds(tx, "Vehicle"), await demoIds(tx, "Character")];
    await removeVehicles(change, vehicles);
    await removeGroups(change, await demoIds(tx, "Group"));
    await removeCharacters(change, characters);
    await removeModels(change, await demoIds(tx, "VehicleModel"));
    await removeDemoHost(tx);

    const removed = `${counted(vehicles.length, "vehicle")} and ${counted(characters.length, "character")}`;
    return {
      action: "demo.remove",
      summary: `Removed the demo fleet: ${removed}.${kept > 0 ? ` Kept ${counted(kept, "item")} that your own data uses.` : ""}`,
    };
  });
}

async function demoIds(tx: Tx, table: Table): Promise<string[]> {
  const rows = await tx.$queryRaw<
    { id: string }[]
  >`SELECT id FROM ${raw(`"${table}"`)} WHERE demo AND "removedAt" IS NULL`;
  return rows.map(({ id }) => id);
}
