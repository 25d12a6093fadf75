// Which vehicles, groups and members a page of the compact feed holds.
import * as z from "zod";
import type { StatePage } from "@/lib/protocol/state";
import type { Tx } from "@/lib/server/core/database/database";
import { columnsOf, derived, isTrue, pick, select } from "@/lib/server/core/database/select";
import { sql, type Sql } from "@/lib/server/core/database/sql";

const lastSent = z.string().refine((id) => !id.includes("\0"));

/**
 * The changes after `since` and up to `upTo`, or the whole fleet where `since` is null. Each kind of row is paged by
 * its key, so none comes twice. What changes meanwhile has a number above `upTo`, and belongs to the next range.
 */
export const rangeSchema = z.object({
  since: z.int32().min(0).nullable(),
  upTo: z.int32().min(0),
  vehicle: lastSent,
  group: lastSent,
  member: z.tuple([lastSent, lastSent]),
});
export type Range = z.infer<typeof rangeSchema>;

export function newRange(since: number | null, upTo: number): Range {
  return { since, upTo, vehicle: "", group: "", member: ["", ""] };
}

interface Changes {
  vehicleIds: string[];
  groupIds: string[];
  members: StatePage["members"];
  /** What is left of the range, if anything. */
  rest: Range | null;
}

export async function nextChanges(tx: Tx, range: Range, limit: number): Promise<Changes> {
  const sources = range.since === null ? EVERYTHING : changedIn(range);
  const found = [
    await idsAfter(tx, sources.vehicles, range.vehicle, limit + 1),
    await idsAfter(tx, sources.groups, range.group, limit + 1),
    await membersAfter(tx, sources.members, range.member, limit + 1),
  ] as const;
  const [vehicleIds, groupIds, members] = [
    found[0].slice(0, limit),
    found[1].slice(0, limit),
    found[2].slice(0, limit),
  ];
  const member = members.at(-1);
  const rest: Range = {
    ...range,
    vehicle: vehicleIds.at(-1) ?? range.vehicle,
    group: groupIds.at(-1) ?? range.group,
    member: member ? [member.groupId, member.characterId] : range.member,
  };
  return { vehicleIds, groupIds, members, rest: found.some(({ length }) => length > limit) ? rest : null };
}

type Sources = Record<"vehicles" | "groups" | "members", Sql>;

const EVERYTHING: Sources = {
  vehicles: sql`SELECT id FROM "Vehicle" WHERE "removedAt" IS NULL`,
  groups: sql`SELECT id FROM "Group" WHERE "removedAt" IS NULL`,
  members: sql`SELECT "groupId", "characterId" FROM "Membership" WHERE "endedAt" IS NULL`,
};

function changedIn({ since, upTo }: Range): Sources {
  const inRange = sql`BETWEEN ${since}::int + 1 AND ${upTo}::int`;
  return {
    vehicles: sql`SELECT DISTINCT "vehicleId" AS id FROM "VehicleChange" WHERE change ${inRange} AND NOT "onlyMembers"`,
    groups: sql`SELECT DISTINCT "groupId" AS id FROM "GroupChange" WHERE change ${inRange}`,
    members: sql`SELECT DISTINCT "groupId", "characterId" FROM "Membership"
      WHERE "startedIn" ${inRange} OR "endedIn" ${inRange}`,
  };
}

async function idsAfter(tx: Tx, source: Sql, after: string, limit: number): Promise<string[]> {
  const { id } = derived<{ id: string }>("found");
  const rows = await select(tx, { id }, sql`FROM (${source}) found WHERE id > ${after} ORDER BY id LIMIT ${limit}`);
  return rows.map((row) => row.id);
}

function membersAfter(tx: Tx, source: Sql, after: Range["member"], limit: number): Promise<StatePage["members"]> {
  const pair = pick(columnsOf("Membership", "found"), "groupId", "characterId");
  const key = sql`${pair.groupId}, ${pair.characterId}`;
  const open = sql`SELECT FROM "Membership" m WHERE (m."groupId", m."characterId") = (${key}) AND m."endedAt" IS NULL`;
  return select(
    tx,
    { ...pair, isMember: isTrue(sql`EXISTS (${open})`) },
    sql`FROM (${source}) found WHERE (${key}) > (${after[0]}, ${after[1]}) ORDER BY ${key} LIMIT ${limit}`,
  );
}
