import type { Level } from "@/lib/access/levels";
import type { RowChange } from "@/lib/api/contract/previews";
import type { Tx } from "@/lib/server/core/database/database";
import { instant, iso, sql, type Sql } from "@/lib/server/core/database/sql";
import type { Change } from "@/lib/server/core/changes/write";

/** An ownership, a grant or a membership. */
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
  /** Sentences for the preview, about what is no interval. */
  notes?: string[];
  /** Characters who are themselves named as going, and whose losses would bury those that matter. */
  withoutLossesOf?: string[];
  unchanged?: string;
  /** Whatever else must be the same at the write as at the preview. Any JSON, in a fixed order. */
  details?: unknown;
}

/** The intervals that meet a condition for their type. Grants that have run out by `at` give nothing, and are left out. */
export function readIntervals(tx: Tx, at: Date, where: Partial<Record<Interval["type"], Sql>>): Promise<Interval[]> {
  const { ownership = sql`FALSE`, grant = sql`FALSE`, membership = sql`FALSE` } = where;
  return tx.$queryRaw<Interval[]>`
    SELECT 'grant' AS type, id, "vehicleId", "characterId", "groupId", level::text, ${iso(`"expiresAt"`)} AS "expiresAt"
    FROM "Grant" WHERE (${grant}) AND coalesce("expiresAt", 'infinity') > ${instant(at)}
    UNION ALL SELECT 'ownership', id, "vehicleId", "characterId", NULL, NULL, NULL FROM "Ownership" WHERE ${ownership}
    UNION ALL SELECT 'membership', id, NULL, "characterId", "groupId", NULL, NULL FROM "Membership" WHERE ${membership}`;
}

/** What a change under way has ended and started so far. */
export async function effectOf({ tx, at, number }: Change): Promise<Effect> {
  const read = (which: Sql): Promise<Interval[]> =>
    readIntervals(tx, at, { ownership: which, grant: which, membership: which });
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
