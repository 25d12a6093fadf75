import type { Level } from "@/lib/access/levels";
import type { RowChange } from "@/lib/api/contract/previews";
import type { Tx } from "@/lib/server/core/database/database";
import { instant, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import type { Change } from "@/lib/server/core/changes/write";
import { asText, columnsOf, iso, literal, NULL, pick, selectUnion } from "@/lib/server/core/database/select";
import { GRANT_END } from "@/lib/server/fleet/intervals";

/** An ownership, a grant, a membership or an impound. */
export interface Interval {
  type: RowChange["type"];
  /** Left out for one that is only planned. */
  id?: number;
  vehicleId: string | null;
  characterId: string | null;
  groupId: string | null;
  level: Level | null;
  expiresAt: string | null;
  /** Its end is counted from the moment of the write, so the fingerprint leaves it out. */
  endsFromNow?: boolean;
}

/** All that a change does. */
export interface Effect {
  ended: Interval[];
  started: Interval[];
  /** Sentences for the preview, about changes to anything but intervals. */
  notes?: string[];
  /** Characters who are being removed. Listing their losses would hide those of the characters who stay. */
  withoutLossesOf?: string[];
  unchanged?: string;
  /** Whatever else must be the same at the write as at the preview. Any JSON, in a fixed order. */
  details?: unknown;
}

/** The intervals that meet a condition for their type. Grants that have run out by `at` give nothing, and are left out. */
export function readIntervals(tx: Tx, at: Date, where: Partial<Record<Interval["type"], Sql>>): Promise<Interval[]> {
  const { ownership = sql`FALSE`, grant = sql`FALSE`, membership = sql`FALSE`, impound = sql`FALSE` } = where;
  const [g, o, m] = [columnsOf("Grant", "g"), columnsOf("Ownership", "o"), columnsOf("Membership", "m")];
  const i = columnsOf("Impound", "i");
  const absent = { vehicleId: NULL, characterId: NULL, groupId: NULL, level: NULL, expiresAt: NULL };
  return selectUnion<Omit<Interval, "endsFromNow">>(
    tx,
    [
      {
        type: literal("grant"),
        ...pick(g, "id", "vehicleId", "characterId", "groupId"),
        level: asText(g.level),
        expiresAt: iso(g.expiresAt),
      },
      sql`FROM "Grant" g WHERE (${grant}) AND ${raw(GRANT_END)} > ${instant(at)}`,
    ],
    [
      { ...absent, type: literal("ownership"), ...pick(o, "id", "vehicleId", "characterId", "groupId") },
      sql`FROM "Ownership" o WHERE ${ownership}`,
    ],
    [
      { ...absent, type: literal("membership"), ...pick(m, "id", "characterId", "groupId") },
      sql`FROM "Membership" m WHERE ${membership}`,
    ],
    [{ ...absent, type: literal("impound"), ...pick(i, "id", "vehicleId") }, sql`FROM "Impound" i WHERE ${impound}`],
  );
}

/** What a change under way has ended and started so far. */
export async function effectOf({ tx, at, number }: Change): Promise<Effect> {
  const read = (which: Sql): Promise<Interval[]> =>
    readIntervals(tx, at, { ownership: which, grant: which, membership: which, impound: which });
  return {
    ended: await read(sql`"endedIn" = ${number} AND "startedIn" < ${number}`),
    started: await read(sql`"startedIn" = ${number} AND "endedIn" IS NULL`),
  };
}

/** The same for an interval and the one that replaces it. */
export function keyOf({ type, vehicleId, characterId, groupId, level }: Interval): string {
  return [type, vehicleId, characterId, groupId, level].join("\n");
}

/** The distinct ids in one column. */
export function idsIn(intervals: Interval[], column: "vehicleId" | "characterId" | "groupId"): string[] {
  return [...new Set(intervals.map((interval) => interval[column]))].filter((id) => id !== null);
}
