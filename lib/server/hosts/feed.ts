import * as z from "zod";
import type { Level } from "@/lib/access/levels";
import type { Outputs } from "@/lib/api/contract";
import type { FleetPage, FleetVehicle } from "@/lib/protocol/feed";
import { CURRENT_ACCESS } from "@/lib/server/fleet/access/current";
import { inSnapshot, type Db, type Tx } from "@/lib/server/core/database/database";
import { columnsOf, computed, derived, iso, object, pick, select, type RowOf } from "@/lib/server/core/database/select";
import { sql, texts } from "@/lib/server/core/database/sql";
import type { Body } from "@/lib/space/body";
import { decodeCursor, encodeCursor, noteFetched } from "./cursors";
import { readForFeed } from "./vehicle-layouts";

/**
 * Changes commit in the order of their numbers, so none can appear behind a cursor. A snapshot remembers the number
 * at which it began, and what changes while it is paged through follows as changes.
 */
const cursorSchema = z.object({
  epoch: z.string(),
  phase: z.enum(["snapshot", "changes"]),
  change: z.int32().min(0),
  /** The last vehicle sent: of the snapshot, or of `change`. Null when all of those are sent. */
  after: z.string().nullable(),
});
type Cursor = z.infer<typeof cursorSchema>;

interface IdPage {
  ids: string[];
  next: Cursor;
  more: boolean;
}

async function snapshotIds(tx: Tx, cursor: Cursor, limit: number, latest: number): Promise<IdPage> {
  const rows = await tx.vehicle.findMany({
    where: { removedAt: null, id: { gt: cursor.after ?? "" } },
    select: { id: true },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  const ids = rows.slice(0, limit).map(({ id }) => id);
  return rows.length > limit
    ? { ids, next: { ...cursor, after: ids.at(-1)! }, more: true }
    : { ids, next: { ...cursor, phase: "changes", after: null }, more: cursor.change < latest };
}

/** A vehicle comes only at its latest change, so a catch-up has it once. */
async function changedIds(tx: Tx, cursor: Cursor, limit: number, latest: number): Promise<IdPage> {
  const [change, after] = cursor.after === null ? [cursor.change + 1, ""] : [cursor.change, cursor.after];
  const rows = await select(
    tx,
    pick(columnsOf("VehicleChange", "c"), "change", "vehicleId"),
    sql`FROM "VehicleChange" c WHERE (change, "vehicleId") > (${change}::int, ${after})
      AND NOT EXISTS (SELECT FROM "VehicleChange" later WHERE later."vehicleId" = c."vehicleId" AND later.change > c.change)
    ORDER BY change, "vehicleId" LIMIT ${limit + 1}`,
  );
  const ids = rows.slice(0, limit).map(({ vehicleId }) => vehicleId);
  const last = rows[limit - 1]!;
  return rows.length > limit
    ? { ids, next: { ...cursor, change: last.change, after: last.vehicleId }, more: true }
    : { ids, next: { ...cursor, change: latest, after: null }, more: false };
}

type Holders = Pick<FleetVehicle, "id" | "ownerId" | "access">;

/**
 * The owner and the access of each vehicle. Of one character's grants of a level, the longest counts. A reader lets
 * `ownerId` in, so an impounded vehicle has none, and an owning group's members are under `access`.
 */
function readHolders(tx: Tx, ids: string[]): Promise<Holders[]> {
  const held = derived<{ characterId: string; level: Level; until: Date | null }>("held");
  const grant = { ...pick(held, "characterId", "level"), until: iso(held.until) };
  return select(
    tx,
    {
      id: columnsOf("Vehicle", "v").id,
      ownerId: computed<string | null>(sql`max(${held.characterId}) FILTER (WHERE owns)`),
      access: computed<RowOf<typeof grant>[]>(
        sql`coalesce(json_agg(${object(grant)} ORDER BY "characterId", level) FILTER (WHERE NOT owns), '[]')`,
      ),
    },
    sql`FROM unnest(${texts(ids)}) v (id) LEFT JOIN (
          SELECT "vehicleId", "characterId", level, type = 'owner' AS owns,
                 nullif(max(coalesce("expiresAt", 'infinity')), 'infinity') AS until
          FROM ${CURRENT_ACCESS} a WHERE "vehicleId" = ANY(${texts(ids)}) GROUP BY 1, 2, 3, 4
        ) held ON held."vehicleId" = v.id GROUP BY v.id`,
  );
}

/** The next page for a host, of a snapshot or of changes. Each vehicle is sent whole, as it is now. */
export async function fleetPage(db: Db, hostId: string, given: string | undefined, limit: number): Promise<FleetPage> {
  const asked = given ? decodeCursor(cursorSchema, given) : undefined;
  const { host, counter, page } = await inSnapshot(db, async (tx) => {
    const counter = await tx.changeCounter.findFirstOrThrow();
    const { epoch, number } = counter;
    const host = await tx.host.findUniqueOrThrow({ where: { id: hostId } });
    // A cursor ahead of the counter means that the database was rolled back outside Motorpool.
    const reset = !asked || asked.epoch !== epoch || asked.change > number;
    const cursor: Cursor = reset ? { epoch, phase: "snapshot", change: number, after: null } : asked;
    const { ids, next, more } = await (cursor.phase === "snapshot" ? snapshotIds : changedIds)(
      tx,
      cursor,
      limit,
      number,
    );
    const page = { reset, more, cursor: encodeCursor(next), ...(await readForFeed(tx, ids, readHolders, host.demo)) };
    return { host, counter, page };
  });
  await noteFetched(db, host, counter, page);
  return page;
}

export async function modelsWithBodies(db: Db): Promise<Outputs["host"]["models"]> {
  const models = await db.vehicleModel.findMany({
    where: { removedAt: null },
    select: { id: true, name: true, published: { select: { body: true } } },
    orderBy: { search: "asc" },
  });
  return {
    items: models.map(({ published, ...model }) => ({ ...model, body: (published?.body ?? null) as Body | null })),
  };
}
