import type { AuditAction } from "@/lib/api/audit-actions";
import type { Change, Entry } from "@/lib/server/core/changes/write";
import { iso, raw, sql } from "@/lib/server/core/database/sql";

/** An entry lists this many of each kind. The intervals themselves hold the rest, under the change's number. */
const LISTED = 50;

/** The changes that save many characters or vehicles. Their entries leave out rows, and the intervals that went with them. */
export const SAVES_MANY: Partial<Record<AuditAction, ("character" | "vehicle")[]>> = {
  "sheet.import-characters": ["character"],
  "character.upload": ["character"],
  "sheet.import-vehicles": ["vehicle"],
  "vehicle.upload": ["vehicle"],
  "demo.add": ["character", "vehicle"],
  "demo.remove": [],
};

/** Whether an entry's before and after may lack some of its rows. */
export function isTruncated({ action, before, after }: { action: string; before?: unknown; after?: unknown }): boolean {
  const values = [before, after].flatMap((side) => Object.values(side ?? {}));
  return action in SAVES_MANY || values.some((value) => Array.isArray(value) && value.length >= LISTED);
}

/** What a change started or ended, by name, for the before and after of its audit entry. Empty kinds are left out. */
export interface IntervalList {
  owners?: { vehicle: string; owner: string }[];
  grants?: { vehicle: string; grantee: string; level: string; expiresAt: string | null; reason: string }[];
  members?: { group: string; member: string }[];
}

async function intervalsOf({ tx, number }: Change, column: "startedIn" | "endedIn"): Promise<IntervalList> {
  const vehicle = sql`(SELECT coalesce(plate, id) FROM "Vehicle" WHERE id = i."vehicleId")`;
  const character = sql`(SELECT name FROM "Character" WHERE id = i."characterId")`;
  const group = sql`(SELECT name FROM "Group" WHERE id = i."groupId")`;
  const ofChange = sql`i WHERE ${raw(`"${column}"`)} = ${number} LIMIT ${LISTED}`;
  const [lists] = await tx.$queryRaw<IntervalList[]>`
    SELECT (SELECT json_agg(listed) FROM (SELECT ${vehicle} AS vehicle, ${character} AS owner FROM "Ownership" ${ofChange}) listed) AS owners,
           (SELECT json_agg(listed) FROM (SELECT ${group} AS "group", ${character} AS member FROM "Membership" ${ofChange}) listed) AS members,
           (SELECT json_agg(listed) FROM (
              SELECT ${vehicle} AS vehicle, coalesce(${character}, ${group}) AS grantee, level, ${iso(`"expiresAt"`)} AS "expiresAt", reason
              FROM "Grant" ${ofChange}) listed) AS grants`;
  return Object.fromEntries(Object.entries(lists!).filter(([, list]) => list));
}

export const endedBy = (change: Change): Promise<IntervalList> => intervalsOf(change, "endedIn");
export const startedBy = (change: Change): Promise<IntervalList> => intervalsOf(change, "startedIn");

/** The entry of a change that did nothing but start and end intervals. */
export async function intervalEntry(change: Change, entry: Entry): Promise<Entry> {
  const orNull = (list: IntervalList): IntervalList | null => (Object.keys(list).length > 0 ? list : null);
  return { before: orNull(await endedBy(change)), after: orNull(await startedBy(change)), undoable: true, ...entry };
}
