// The only code that starts and ends ownership, grants, membership and impounds. Everything takes many rows at once.
import type { GrantEnding } from "@/lib/access/decide";
import type { Level } from "@/lib/access/levels";
import type { Change } from "@/lib/server/core/changes/write";
import { searchText } from "@/lib/server/core/database/search";
import { columnsOf, isTrue, select } from "@/lib/server/core/database/select";
import { batches, instant, numbers, raw, sql, table, texts, type Sql } from "@/lib/server/core/database/sql";
import { carriedColumns, carriedValues, type CarriedValues, type IntervalTable } from "./interval-columns";

/** When the grant `g` runs out, as it is indexed. */
export const GRANT_END = `coalesce(g."expiresAt", 'infinity')`;
export const GRANT_IN_FORCE = raw(`(g."endedAt" IS NULL AND ${GRANT_END} > now())`);

export interface GrantKey {
  vehicleId: string;
  characterId?: string | null;
  groupId?: string | null;
  level: Level;
}

export interface NewGrant extends GrantKey {
  expiresAt: string | null;
  reason: string;
  /** The game server on which it is given. */
  hostId?: string | null;
}

export const GRANT_KEY_COLUMNS = `"vehicleId" text, "characterId" text, "groupId" text, level "Level"`;

/** Only one grant with a vehicle, grantee and level is open at a time. */
export function sameGrant(a: string, b: string): Sql {
  return raw(`(${a}."vehicleId" = ${b}."vehicleId" AND ${a}.level = ${b}.level
    AND coalesce(${a}."characterId", '') = coalesce(${b}."characterId", '') AND coalesce(${a}."groupId", '') = coalesce(${b}."groupId", ''))`);
}

/** Whether the grant `g` has one of these keys. */
export function hasKeyAmong(keys: GrantKey[]): Sql {
  return sql`EXISTS (SELECT FROM ${table(keys, GRANT_KEY_COLUMNS)} WHERE ${sameGrant("g", "given")})`;
}

function closing({ at, number }: Change): Sql {
  return sql`"endedAt" = ${instant(at)}, "endedIn" = ${number}`;
}

/** Opens a row for each of `rows`, which have the table's carried values. */
function openRows({ at, number }: Change, table: IntervalTable, rows: Sql): Sql {
  return sql`INSERT INTO ${raw(`"${table}"`)} (${carriedColumns(table)}, "startedAt", "startedIn")
    SELECT carried.*, ${instant(at)}, ${number} FROM (${rows}) carried`;
}

function closingGrant(change: Change, ending: GrantEnding): Sql {
  return sql`${closing(change)}, "endedBy" = ${change.actor.name}, ending = ${ending}::text::"GrantEnding"`;
}

/** Grants as the table `given`, typed by the schema and given by the actor of this change. */
function givenGrants({ actor, at }: Change, grants: readonly object[]): Sql {
  const defaults = sql`json_populate_record(NULL::"Grant", ${JSON.stringify({ givenBy: actor.name, givenAt: at })}::text::json)`;
  return sql`json_populate_recordset(${defaults}, ${JSON.stringify(grants)}::text::json) given`;
}

async function indexReasons({ tx }: Change, grants: NewGrant[]): Promise<void> {
  const reasons = [...new Set(grants.map(({ reason }) => reason))].map((reason) => ({
    reason,
    search: searchText(reason),
  }));
  await tx.$executeRaw`
    INSERT INTO "GrantReason" (reason, search) SELECT * FROM ${table(reasons, "reason text, search text")} ON CONFLICT DO NOTHING`;
}

/** Where the same vehicle, grantee and level has a grant in force, that one is amended. An expired one is replaced. */
export async function giveGrants(change: Change, grants: NewGrant[]): Promise<void> {
  if (grants.length === 0) return;
  await replaceExpiredGrants(change, grants);
  await amendGrants(change, grants);
  for (const batch of batches(grants)) await change.tx.$executeRaw`${openGrants(change, batch)} ON CONFLICT DO NOTHING`;
}

async function replaceExpiredGrants(change: Change, keys: GrantKey[]): Promise<void> {
  await endGrants(change, sql`${raw(GRANT_END)} <= ${instant(change.at)} AND ${hasKeyAmong(keys)}`, "replaced");
}

/** For grants known to be new: the database refuses one whose key is still open. */
export async function startGrants(change: Change, grants: NewGrant[]): Promise<void> {
  if (grants.length === 0) return;
  await indexReasons(change, grants);
  for (const batch of batches(grants)) await change.tx.$executeRaw(openGrants(change, batch));
}

function openGrants(change: Change, grants: NewGrant[]): Sql {
  return openRows(change, "Grant", sql`SELECT ${carriedValues("Grant", "given")} FROM ${givenGrants(change, grants)}`);
}

/** Gives the open grants with these keys another end and reason, and any `more`. All else about them stays. */
export async function amendGrants(change: Change, grants: NewGrant[], more?: CarriedValues<"Grant">): Promise<void> {
  const changes = { expiresAt: sql`given."expiresAt"`, reason: sql`given.reason`, ...more };
  await indexReasons(change, grants);
  for (const batch of batches(grants)) {
    await change.tx.$executeRaw`
      WITH amended (${carriedColumns("Grant")}) AS (
        UPDATE "Grant" g SET ${closingGrant(change, "replaced")} FROM ${givenGrants(change, batch)}
        WHERE g."endedAt" IS NULL AND ${sameGrant("g", "given")} RETURNING ${carriedValues("Grant", "g", changes)}
      ) ${openRows(change, "Grant", sql`TABLE amended`)}`;
  }
}

/** Whoever gave the old level did not give the new one, so the grant becomes this change's. */
export async function changeGrantLevel(change: Change, grant: NewGrant, level: Level): Promise<void> {
  await replaceExpiredGrants(change, [{ ...grant, level }]);
  await amendGrants(change, [grant], {
    level: sql`${level}::text::"Level"`,
    givenBy: sql`given."givenBy"`,
    givenAt: sql`given."givenAt"`,
    hostId: sql`given."hostId"`,
  });
}

/**
 * Closes the open grants `g` that meet a condition, and counts those that were in force. Expired ones close too,
 * or an extension could bring back a grant from before a sale.
 */
export async function endGrants(change: Change, condition: Sql, ending: GrantEnding): Promise<number> {
  const open = await select(
    change.tx,
    { id: columnsOf("Grant", "g").id, isInForce: isTrue(sql`${raw(GRANT_END)} > ${instant(change.at)}`) },
    sql`FROM "Grant" g WHERE g."endedAt" IS NULL AND (${condition})`,
  );
  for (const ids of batches(open.map(({ id }) => id)))
    await change.tx.$executeRaw`UPDATE "Grant" SET ${closingGrant(change, ending)} WHERE id = ANY(${numbers(ids)})`;
  return open.filter(({ isInForce }) => isInForce).length;
}

/** A character, a group or neither. */
export interface NewOwner {
  vehicleId: string;
  characterId: string | null;
  groupId?: string | null;
}

/** Changes owners, and with that ends the vehicles' grants, which it counts. Pass only real changes. */
export async function setOwners(
  change: Change,
  owners: NewOwner[],
  ending: GrantEnding = "transferred",
): Promise<number> {
  if (owners.length === 0) return 0;
  const vehicleIds = texts(owners.map(({ vehicleId }) => vehicleId));
  await endOwnerships(change, sql`o."vehicleId" = ANY(${vehicleIds})`);
  await change.tx.$executeRaw`
    INSERT INTO "Ownership" ("vehicleId", "characterId", "groupId", since, "startedAt", "startedIn")
    SELECT given.*, ${instant(change.at)}, ${instant(change.at)}, ${change.number} FROM ${table(owners, `"vehicleId" text, "characterId" text, "groupId" text`)}
    WHERE coalesce("characterId", "groupId") IS NOT NULL`;
  return endGrants(change, sql`g."vehicleId" = ANY(${vehicleIds})`, ending);
}

function endOwnerships(change: Change, condition: Sql): Promise<number> {
  return change.tx
    .$executeRaw`UPDATE "Ownership" o SET ${closing(change)} WHERE o."endedAt" IS NULL AND (${condition})`;
}

/** Counts the vehicles that were not impounded already. */
export function startImpounds(
  { tx, at, number, actor }: Change,
  impounds: { vehicleId: string; reason: string }[],
): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO "Impound" ("vehicleId", reason, "impoundedBy", since, "startedAt", "startedIn")
    SELECT given.*, ${actor.name}, ${instant(at)}, ${instant(at)}, ${number}
    FROM ${table(impounds, `"vehicleId" text, reason text`)} ON CONFLICT DO NOTHING`;
}

/** Closes the open impounds `i` that meet a condition, and counts them. */
export function endImpounds(change: Change, condition: Sql): Promise<number> {
  return change.tx.$executeRaw`UPDATE "Impound" i SET ${closing(change)} WHERE i."endedAt" IS NULL AND (${condition})`;
}

/** Counts those who were not members already. */
export function joinGroup({ tx, at, number }: Change, groupId: string, characterIds: string[]): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO "Membership" ("groupId", "characterId", "startedAt", "startedIn")
    SELECT ${groupId}, unnest(${texts(characterIds)}), ${instant(at)}, ${number} ON CONFLICT DO NOTHING`;
}

export function endMemberships(change: Change, condition: Sql): Promise<number> {
  return change.tx
    .$executeRaw`UPDATE "Membership" m SET ${closing(change)} WHERE m."endedAt" IS NULL AND (${condition})`;
}

/** Ends what an earlier change started, and starts again what it ended. The caller has ruled out conflicts. */
export async function reverseIntervals(change: Change, earlier: number): Promise<void> {
  // By key rather than by row: a later change and its undo leave a copy in the row's place.
  await endOwnerships(
    change,
    sql`o."vehicleId" IN (SELECT "vehicleId" FROM "Ownership" WHERE "startedIn" = ${earlier})`,
  );
  await endGrants(
    change,
    sql`EXISTS (SELECT FROM "Grant" old WHERE old."startedIn" = ${earlier} AND ${sameGrant("g", "old")})`,
    "revoked",
  );
  await endMemberships(
    change,
    sql`(m."groupId", m."characterId") IN (SELECT "groupId", "characterId" FROM "Membership" WHERE "startedIn" = ${earlier})`,
  );
  await endImpounds(change, sql`i."vehicleId" IN (SELECT "vehicleId" FROM "Impound" WHERE "startedIn" = ${earlier})`);
  await reopenIntervals(change, earlier);
}

/** Starts again what an earlier change ended, but for grants that have run out and the rows in `except`. */
export async function reopenIntervals(
  change: Change,
  earlier: number,
  except: { table: IntervalTable; id: number }[] = [],
): Promise<void> {
  async function reopen(table: IntervalTable, condition = sql`true`): Promise<void> {
    const leftOut = except.filter((row) => row.table === table).map(({ id }) => id);
    const from = raw(`FROM "${table}" g`);
    const ended = await select(
      change.tx,
      { id: columnsOf(table, "g").id },
      sql`${from} WHERE "endedIn" = ${earlier} AND "startedIn" < ${earlier} AND ${condition}
        AND id <> ALL(${numbers(leftOut)}) ORDER BY id`,
    );
    for (const ids of batches(ended.map(({ id }) => id))) {
      const rows = sql`SELECT ${carriedValues(table, "g")} ${from} WHERE id = ANY(${numbers(ids)}) ORDER BY id`;
      await change.tx.$executeRaw(openRows(change, table, rows));
    }
  }
  await reopen("Ownership");
  await reopen("Grant", sql`${raw(GRANT_END)} > ${instant(change.at)}`);
  await reopen("Membership");
  await reopen("Impound");
}
