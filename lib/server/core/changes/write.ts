import type { AuditAction } from "@/lib/api/audit-actions";
import type { Receipt } from "@/lib/api/contract/base";
import type { ChangeNotice } from "@/lib/api/live";
import type { Tx, WriteTx } from "@/lib/server/core/database/database";
import type { Prisma } from "@/lib/server/core/database/generated/client";
import { searchText } from "@/lib/server/core/database/search";
import { columnsOf, computed, pick, query, selectOne } from "@/lib/server/core/database/select";
import { instant, sql, texts } from "@/lib/server/core/database/sql";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { CHANGE } from "@/lib/server/core/live/events";
import type { Store } from "@/lib/server/core/store";
import type { IdempotencyKey } from "./idempotency-key";

/** Who makes a change. The command line and Motorpool itself have no id. */
export interface Actor {
  id: string | null;
  name: string;
  /** The character in whose name a game server acts. */
  characterId?: string;
}

export interface Writer {
  store: Store;
  caller: Actor;
  idempotencyKey?: IdempotencyKey;
  /** Writes what is kept even if nothing changed, before any other change can start. It gets the number, if one is taken. */
  beforeCommit?(tx: WriteTx, change: number | null): Promise<void>;
}

/** A change in progress. No other is under way, on any instance, until it ends. */
export interface Change {
  tx: WriteTx;
  number: number;
  /** On the database's clock, and later than every earlier change. */
  at: Date;
  actor: Actor;
  /** Add those whose own rows or layouts change. Changes of intervals are detected. */
  vehicles: Set<string>;
  characters: Set<string>;
}

export interface Entry {
  action: AuditAction;
  subjectId?: string;
  summary: string;
  reason?: string;
  before?: object | null;
  after?: object | null;
  /** For changes that only start and end intervals, and remove rows. */
  undoable?: boolean;
  undoes?: number;
}

/** Returned in place of an entry: the transaction is rolled back and takes no number. */
export interface Unchanged {
  unchanged: string;
}

class NothingChanged extends Error {}

/** The one way to change data: rows, audit entry and change number in one transaction. */
export function write(writer: Writer, mutate: (change: Change) => Promise<Entry | Unchanged>): Promise<Receipt> {
  return writer.store.inTurn(() => commit(writer, mutate));
}

async function commit(writer: Writer, mutate: (change: Change) => Promise<Entry | Unchanged>): Promise<Receipt> {
  const { store, caller, idempotencyKey, beforeCommit } = writer;
  try {
    const committed = await unrestricted(store.db).$transaction(async (tx) => {
      if (beforeCommit) await lockWithSavepoint(tx);
      const change = await beginChange(tx, caller);
      await idempotencyKey?.checkIsUnused(tx);
      const outcome = await mutate(change);
      if ("unchanged" in outcome) {
        if (!beforeCommit) throw new NothingChanged(outcome.unchanged);
        await tx.$executeRaw`ROLLBACK TO SAVEPOINT change`;
        await beforeCommit(tx, null);
        return outcome;
      }
      await recordChange(change, outcome);
      await beforeCommit?.(tx, change.number);
      const receipt = { change: change.number, summary: outcome.summary, undoable: outcome.undoable ?? false };
      await idempotencyKey?.use(tx, receipt);
      const notice = { number: change.number, action: outcome.action } satisfies ChangeNotice;
      const followUps = [];
      for (const follow of store.followers) followUps.push(await follow({ tx, ...notice }));
      return { receipt, notice, followUps };
    });
    if ("unchanged" in committed) throw new NothingChanged(committed.unchanged);
    const { receipt, notice, followUps } = committed;
    for (const followUp of followUps) followUp?.();
    store.bus.publish(CHANGE, notice);
    return receipt;
  } catch (error) {
    if (!(error instanceof NothingChanged)) throw error;
    const receipt = { change: null, summary: error.message, undoable: false };
    await idempotencyKey?.use(store.db, receipt);
    return receipt;
  }
}

/** The lock is taken first, because a rollback to a savepoint frees the locks that came after it. */
async function lockWithSavepoint(tx: WriteTx): Promise<void> {
  await tx.$executeRaw`SELECT FROM "ChangeCounter" FOR UPDATE`;
  await tx.$executeRaw`SAVEPOINT change`;
}

export async function beginChange(tx: WriteTx, actor: Actor): Promise<Change> {
  const [counter] = await query(
    tx,
    pick(columnsOf("ChangeCounter", "counter"), "number", "at"),
    (list) => sql`
    UPDATE "ChangeCounter" counter
    SET number = number + 1, at = greatest(date_trunc('milliseconds', clock_timestamp()), at + interval '1 millisecond')
    RETURNING ${list}`,
  );
  return { tx, ...counter!, actor, vehicles: new Set(), characters: new Set() };
}

export async function recordChange(
  { tx, number, at, actor, vehicles, characters }: Change,
  entry: Entry,
): Promise<void> {
  const { before, after, reason = "", undoable = false } = entry;
  await tx.auditEntry.createMany({
    data: {
      number,
      at,
      actorId: actor.id,
      actorName: actor.name,
      actorCharacterId: actor.characterId,
      action: entry.action,
      subjectId: entry.subjectId,
      summary: entry.summary,
      reason,
      before: (before ?? undefined) as Prisma.InputJsonValue | undefined,
      after: (after ?? undefined) as Prisma.InputJsonValue | undefined,
      undoable,
      undoes: entry.undoes,
      search: searchText(entry.summary, reason, actor.name, actor.characterId),
    },
  });
  await tx.$executeRaw`
    WITH direct AS (
      SELECT "vehicleId", "characterId", "groupId" FROM "Ownership" WHERE "startedIn" = ${number} OR "endedIn" = ${number}
      UNION ALL SELECT "vehicleId", "characterId", "groupId" FROM "Grant" WHERE "startedIn" = ${number} OR "endedIn" = ${number}
      UNION ALL SELECT "vehicleId", NULL, NULL FROM "Impound" WHERE "startedIn" = ${number} OR "endedIn" = ${number}
    ), members AS (
      SELECT "groupId", "characterId" FROM "Membership" WHERE "startedIn" = ${number} OR "endedIn" = ${number}
    ), vehicles AS (
      INSERT INTO "VehicleChange" (change, "vehicleId", "onlyMembers")
      SELECT ${number}::int, id, bool_and(indirect) FROM (
        SELECT unnest(${texts(vehicles)}) AS id, false AS indirect
        UNION ALL SELECT "vehicleId", false FROM direct
        UNION ALL SELECT "vehicleId", true FROM "Grant" WHERE "endedAt" IS NULL AND "groupId" = ANY(ARRAY(SELECT DISTINCT "groupId" FROM members))
        UNION ALL SELECT "vehicleId", true FROM "Ownership" WHERE "endedAt" IS NULL AND "groupId" = ANY(ARRAY(SELECT DISTINCT "groupId" FROM members))
      ) touched GROUP BY id ORDER BY id
    ), groups AS (
      INSERT INTO "GroupChange" (change, "groupId")
      SELECT ${number}::int, id FROM (
        SELECT id FROM "Group" WHERE id = ${entry.subjectId ?? null}::text OR "removedIn" = ${number} OR "createdAt" = ${instant(at)}
        UNION SELECT "groupId" FROM direct WHERE "groupId" IS NOT NULL
        UNION SELECT "groupId" FROM members
      ) touched
    )
    INSERT INTO "CharacterChange" (change, "characterId")
    SELECT ${number}::int, id FROM (
      SELECT unnest(${texts(characters)}) AS id
      UNION SELECT "characterId" FROM direct WHERE "characterId" IS NOT NULL
      UNION SELECT "characterId" FROM members
    ) touched ORDER BY id`;
}

/** The present moment as history sees it: never before the latest change. */
export async function databaseNow(tx: Tx): Promise<Date> {
  const now = computed<Date>(sql`greatest(date_trunc('milliseconds', clock_timestamp()), at)`);
  return (await selectOne(tx, { now }, sql`FROM "ChangeCounter"`)).now;
}
