import type { AuditAction } from "@/lib/api/audit-actions";
import type { Change, Entry } from "@/lib/server/core/changes/write";
import {
  coalesce,
  columnsOf,
  iso,
  list,
  notNull,
  object,
  selectOne,
  subquery,
} from "@/lib/server/core/database/select";
import { raw, sql, type Sql } from "@/lib/server/core/database/sql";
import type { IntervalTable } from "@/lib/server/fleet/interval-columns";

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
  impounds?: { vehicle: string; reason: string }[];
  members?: { group: string; member: string }[];
}

async function intervalsOf({ tx, number }: Change, column: "startedIn" | "endedIn"): Promise<IntervalList> {
  const [v, c, p] = [columnsOf("Vehicle", "v"), columnsOf("Character", "c"), columnsOf("Group", "p")];
  const vehicle = notNull(subquery(coalesce(v.plate, v.id), sql`FROM "Vehicle" v WHERE v.id = i."vehicleId"`));
  const character = notNull(subquery(c.name, sql`FROM "Character" c WHERE c.id = i."characterId"`));
  const group = notNull(subquery(p.name, sql`FROM "Group" p WHERE p.id = i."groupId"`));
  const grant = columnsOf("Grant", "i");
  const terms = { level: grant.level, expiresAt: iso(grant.expiresAt), reason: grant.reason };
  const from = (table: IntervalTable): Sql =>
    sql`FROM ${raw(`"${table}"`)} i WHERE ${raw(`"${column}"`)} = ${number} LIMIT ${LISTED}`;
  const lists = (await selectOne(tx, {
    owners: list(object({ vehicle, owner: coalesce(character, group) }), from("Ownership")),
    impounds: list(object({ vehicle, reason: columnsOf("Impound", "i").reason }), from("Impound")),
    members: list(object({ group, member: character }), from("Membership")),
    grants: list(object({ vehicle, grantee: coalesce(character, group), ...terms }), from("Grant")),
  })) satisfies IntervalList;
  return Object.fromEntries(Object.entries(lists).filter(([, rows]) => rows.length > 0));
}

export const endedBy = (change: Change): Promise<IntervalList> => intervalsOf(change, "endedIn");
export const startedBy = (change: Change): Promise<IntervalList> => intervalsOf(change, "startedIn");

/** The entry of a change that did nothing but start and end intervals. */
export async function intervalEntry(change: Change, entry: Entry): Promise<Entry> {
  const orNull = (lists: IntervalList): IntervalList | null => (Object.keys(lists).length > 0 ? lists : null);
  return { before: orNull(await endedBy(change)), after: orNull(await startedBy(change)), undoable: true, ...entry };
}
