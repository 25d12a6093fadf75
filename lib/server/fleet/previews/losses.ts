import { LEVELS, satisfies, type Level } from "@/lib/access/levels";
import type { Tx } from "@/lib/server/core/database/database";
import { sql, texts, type Sql } from "@/lib/server/core/database/sql";
import { idsIn, readIntervals, type Effect, type Interval } from "./effect";

/** One way in which a character has access to a vehicle. */
export interface Access {
  characterId: string;
  groupId: string | null;
  isOwner: boolean;
  level: Level;
  expiresAt: string | null;
}

export interface AccessLoss {
  lost: Access;
  keeps: Access | undefined;
}

export interface Losses {
  vehicleIds: string[];
  characterIds: string[];
  groupIds: string[];
  /** Worked out for a vehicle at a time, since a large group on many vehicles makes millions. */
  on(vehicleId: string): AccessLoss[];
}

/**
 * Compares access before and after an effect, which may be only planned or already written. An impound that starts takes
 * all access. One that merely goes on hides no loss, since what it suspends would have counted again on release.
 */
export async function findLosses(tx: Tx, at: Date, effect: Effect): Promise<Losses> {
  const { ended, started } = effect;
  const unlisted = new Set(effect.withoutLossesOf);
  const rowOf = ({ type, id }: Interval): string => `${type} ${id}`;
  const changed = new Set([...ended, ...started].map(rowOf));
  const readUnchanged = async (where: Parameters<typeof readIntervals>[2]): Promise<Interval[]> =>
    (await readIntervals(tx, at, where)).filter((interval) => !changed.has(rowOf(interval)));

  const left = ended.filter(({ type }) => type === "membership");
  const heldByGroupsLeft = openWith(sql`"groupId"`, idsIn(left, "groupId"));
  const ofGroupsLeft = await readUnchanged({ ownership: heldByGroupsLeft, grant: heldByGroupsLeft });
  const impounds = started.filter(({ type }) => type === "impound");
  const impounded = new Set(idsIn(impounds, "vehicleId"));
  const vehicleIds = idsIn([...ended, ...ofGroupsLeft, ...impounds], "vehicleId");
  const onVehicles = openWith(sql`"vehicleId"`, vehicleIds);
  const rights = await readUnchanged({ ownership: onVehicles, grant: onVehicles });
  const groupIds = idsIn([...rights, ...ended, ...started], "groupId");
  const members = await readUnchanged({ membership: openWith(sql`"groupId"`, groupIds) });

  const before = accessByVehicle([...rights, ...members, ...ended]);
  const after = accessByVehicle([...rights, ...members, ...started]);
  return {
    vehicleIds,
    characterIds: idsIn([...members, ...ended, ...rights], "characterId"),
    groupIds,
    on(vehicleId) {
      const remaining = impounded.has(vehicleId) ? undefined : after(vehicleId);
      return [...before(vehicleId)].flatMap(([characterId, had]) => {
        const has = remaining?.get(characterId) ?? [];
        const lost = had.find((access) => !has.some((other) => covers(other, access)));
        return lost && !unlisted.has(characterId) ? [{ lost, keeps: has[0] }] : [];
      });
    },
  };
}

const openWith = (column: Sql, ids: string[]): Sql => sql`"endedAt" IS NULL AND ${column} = ANY(${texts(ids)})`;

/** For a vehicle, each character's sources of access, strongest first. */
function accessByVehicle(intervals: Interval[]): (vehicleId: string) => Map<string, Access[]> {
  const rights = groupBy(
    intervals.filter(({ type }) => type !== "impound"),
    ({ vehicleId }) => vehicleId,
  );
  const members = groupBy(rights.get(null) ?? [], ({ groupId }) => groupId);
  return (vehicleId) => {
    const sources = (rights.get(vehicleId) ?? []).flatMap((right) =>
      (right.groupId === null ? [right] : (members.get(right.groupId) ?? [])).map(({ characterId }): Access => ({
        characterId: characterId!,
        groupId: right.groupId,
        isOwner: right.type === "ownership" && right.groupId === null,
        level: right.level ?? "Drive",
        expiresAt: right.expiresAt,
      })),
    );
    return groupBy(sources.sort(strongestFirst), ({ characterId }) => characterId);
  };
}

const endOf = ({ expiresAt }: Access): number => (expiresAt === null ? Number.MAX_VALUE : Date.parse(expiresAt));

function covers(has: Access, had: Access): boolean {
  return has.isOwner || (!had.isOwner && satisfies(has.level, had.level) && endOf(has) >= endOf(had));
}

function strongestFirst(a: Access, b: Access): number {
  return (
    Number(b.isOwner) - Number(a.isOwner) ||
    LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level) ||
    endOf(b) - endOf(a) ||
    (a.groupId ?? "").localeCompare(b.groupId ?? "")
  );
}

/** `Map.groupBy`, which Node 20 lacks. */
function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
