import * as z from "zod";
import type { FleetPage, FleetVehicle } from "@/lib/api/contract/host";
import { CURRENT_ACCESS } from "@/lib/server/fleet/access/current";
import { inSnapshot, type Db, type Tx } from "@/lib/server/core/database/database";
import { iso, texts } from "@/lib/server/core/database/sql";
import { invalid } from "@/lib/server/core/errors";
import { readLaidOutVehicles } from "./vehicle-layouts";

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

interface Step {
  ids: string[];
  next: Cursor;
  more: boolean;
}

function decode(cursor: string): Cursor {
  try {
    return cursorSchema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw invalid({ cursor: "This is not a cursor that Motorpool gave out. Leave it out to start a new snapshot." });
  }
}

async function snapshotStep(tx: Tx, cursor: Cursor, limit: number, latest: number): Promise<Step> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Vehicle" WHERE "removedAt" IS NULL AND id > ${cursor.after ?? ""} ORDER BY id LIMIT ${limit + 1}`;
  const ids = rows.slice(0, limit).map(({ id }) => id);
  return rows.length > limit
    ? { ids, next: { ...cursor, after: ids.at(-1)! }, more: true }
    : { ids, next: { ...cursor, phase: "changes", after: null }, more: cursor.change < latest };
}

async function changesStep(tx: Tx, cursor: Cursor, limit: number, latest: number): Promise<Step> {
  const [change, after] = cursor.after === null ? [cursor.change + 1, ""] : [cursor.change, cursor.after];
  const rows = await tx.$queryRaw<{ change: number; vehicleId: string }[]>`
    SELECT change, "vehicleId" FROM "VehicleChange" WHERE (change, "vehicleId") > (${change}::int, ${after})
    ORDER BY change, "vehicleId" LIMIT ${limit + 1}`;
  const ids = [...new Set(rows.slice(0, limit).map(({ vehicleId }) => vehicleId))];
  const last = rows[limit - 1]!;
  return rows.length > limit
    ? { ids, next: { ...cursor, change: last.change, after: last.vehicleId }, more: true }
    : { ids, next: { ...cursor, change: latest, after: null }, more: false };
}

export async function readVehicles(
  tx: Tx,
  ids: string[],
  demoOnly = false,
): Promise<Pick<FleetPage, "vehicles" | "removed">> {
  if (ids.length === 0) return { vehicles: [], removed: [] };
  const holders = await tx.$queryRaw<Pick<FleetVehicle, "id" | "ownerId" | "access">[]>`
    SELECT id, max("characterId") FILTER (WHERE owns) AS "ownerId", coalesce(json_agg(
      json_build_object('characterId', "characterId", 'level', level, 'until', ${iso("until")}) ORDER BY "characterId", level
    ) FILTER (WHERE NOT owns), '[]') AS access
    FROM (SELECT "vehicleId" AS id, "characterId", level, type = 'owner' AS owns,
                 nullif(max(coalesce("expiresAt", 'infinity')), 'infinity') AS until
          FROM ${CURRENT_ACCESS} a WHERE "vehicleId" = ANY(${texts(ids)}) GROUP BY 1, 2, 3, 4) held
    GROUP BY id`;
  const held = new Map(holders.map((row) => [row.id, row]));
  const vehicles = (await readLaidOutVehicles(tx, ids))
    .filter(({ removed, demo }) => !removed && (demo || !demoOnly))
    .map(({ id, plate, model, offsets }) => ({
      id,
      plate,
      model,
      offsets,
      ownerId: null,
      access: [],
      ...held.get(id),
    }));
  const sent = new Set(vehicles.map(({ id }) => id));
  return { vehicles, removed: ids.filter((id) => !sent.has(id)) };
}

/** The next page for a host, of a snapshot or of changes. Each vehicle is sent whole, as it is now. */
export async function fleetPage(db: Db, hostId: string, given: string | undefined, limit: number): Promise<FleetPage> {
  const asked = given ? decode(given) : undefined;
  const { host, next, page } = await inSnapshot(db, async (tx) => {
    const { epoch, number } = await tx.changeCounter.findFirstOrThrow();
    const host = await tx.host.findUnique({ where: { id: hostId } });
    // A number from the future means that the database was put back by other means than a restore.
    const reset = !asked || asked.epoch !== epoch || asked.change > number;
    const cursor: Cursor = reset ? { epoch, phase: "snapshot", change: number, after: null } : asked;
    const { ids, next, more } = await (cursor.phase === "snapshot" ? snapshotStep : changesStep)(
      tx,
      cursor,
      limit,
      number,
    );
    // The demo's simulated host keeps its hands off real vehicles.
    return { host, next, page: { reset, more, ...(await readVehicles(tx, ids, host?.demo ?? false)) } };
  });

  const fetchedChange = next.phase === "snapshot" ? null : next.change - Number(next.after !== null);
  if (host?.fetchedChange !== fetchedChange || host.fetchedEpoch !== next.epoch)
    await db.host.updateMany({ where: { id: hostId }, data: { fetchedChange, fetchedEpoch: next.epoch } });
  return { ...page, cursor: Buffer.from(JSON.stringify(next)).toString("base64url") };
}
