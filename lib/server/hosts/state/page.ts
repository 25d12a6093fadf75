import * as z from "zod";
import type { StatePage, StateVehicle } from "@/lib/protocol/state";
import { databaseNow } from "@/lib/server/core/changes/write";
import { inSnapshot, type Db, type Tx } from "@/lib/server/core/database/database";
import { asText, columnsOf, iso, list, object, pick, select, subquery } from "@/lib/server/core/database/select";
import { sql, texts } from "@/lib/server/core/database/sql";
import { GRANT_IN_FORCE } from "@/lib/server/fleet/intervals";
import { decodeCursor, encodeCursor, noteFetched } from "@/lib/server/hosts/cursors";
import { readForFeed } from "@/lib/server/hosts/vehicle-layouts";
import { newRange, nextChanges, rangeSchema } from "./changes";

/** It holds a range that is under way, or else the change up to which the host has everything. */
const cursorSchema = z.object({
  epoch: z.string(),
  season: z.int(),
  place: z.union([rangeSchema, z.int32().min(0)]),
});
type Cursor = z.infer<typeof cursorSchema>;

const reached = ({ place }: Cursor): number => (typeof place === "number" ? place : place.upTo);

/** The next page of the compact feed. Each row is sent as it is now. */
export async function statePage(db: Db, hostId: string, given: string | undefined, limit: number): Promise<StatePage> {
  const asked = given ? decodeCursor(cursorSchema, given) : undefined;
  const { host, counter, page } = await inSnapshot(db, async (tx) => {
    const counter = await tx.changeCounter.findFirstOrThrow();
    const { epoch, season, number } = counter;
    const host = await tx.host.findUniqueOrThrow({ where: { id: hostId } });
    // A cursor ahead of the counter means that the database was rolled back outside Motorpool.
    const reset = !asked || asked.epoch !== epoch || reached(asked) > number;
    const place = reset ? null : asked.place;
    const range = place === null || typeof place === "number" ? newRange(place, number) : place;
    const { vehicleIds, groupIds, members, rest } = await nextChanges(tx, range, limit);
    const page: StatePage = {
      epoch,
      season,
      now: (await databaseNow(tx)).toISOString(),
      reset,
      restored: reset && asked !== undefined && season <= asked.season,
      more: rest !== null || range.upTo < number,
      cursor: encodeCursor({ epoch, season, place: rest ?? range.upTo } satisfies Cursor),
      ...(await readForFeed(tx, vehicleIds, readAccess, host.demo)),
      ...(await readGroups(tx, groupIds)),
      members,
    };
    return { host, counter, page };
  });
  await noteFetched(db, host, counter, page);
  return page;
}

export async function readStateVehicles(tx: Tx, ids: string[]): Promise<StateVehicle[]> {
  return (await readForFeed(tx, ids, readAccess, false)).vehicles;
}

type Access = Pick<StateVehicle, "id" | "ownerId" | "ownerGroupId" | "impound" | "grants">;

function readAccess(tx: Tx, ids: string[]): Promise<Access[]> {
  const [v, o, g, i] = [
    columnsOf("Vehicle", "v"),
    columnsOf("Ownership", "o"),
    columnsOf("Grant", "g"),
    columnsOf("Impound", "i"),
  ];
  const grant = object({ ...pick(g, "characterId", "groupId"), level: asText(g.level), until: iso(g.expiresAt) });
  return select(
    tx,
    {
      id: v.id,
      ownerId: o.characterId,
      ownerGroupId: o.groupId,
      impound: subquery(
        object(pick(i, "reason")),
        sql`FROM "Impound" i WHERE ${i.vehicleId} = ${v.id} AND ${i.endedAt} IS NULL`,
      ),
      grants: list(grant, sql`FROM "Grant" g WHERE ${g.vehicleId} = ${v.id} AND ${GRANT_IN_FORCE} ORDER BY ${g.id}`),
    },
    sql`FROM "Vehicle" v LEFT JOIN "Ownership" o ON ${o.vehicleId} = ${v.id} AND ${o.endedAt} IS NULL
    WHERE ${v.id} = ANY(${texts(ids)})`,
  );
}

async function readGroups(tx: Tx, ids: string[]): Promise<Pick<StatePage, "groups" | "removedGroups">> {
  if (ids.length === 0) return { groups: [], removedGroups: [] };
  const groups = await tx.group.findMany({
    where: { id: { in: ids }, removedAt: null },
    select: { id: true, name: true },
    orderBy: { id: "asc" },
  });
  const sent = new Set(groups.map(({ id }) => id));
  return { groups, removedGroups: ids.filter((id) => !sent.has(id)) };
}
