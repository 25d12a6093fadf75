import type { SqlDriverAdapterFactory } from "@prisma/driver-adapter-utils";
import type { Bus } from "@/lib/server/core/live/bus";
import { Prisma, PrismaClient } from "./generated/client";

/**
 * The tables that may be written outside `write()`. They hold no part of the record of the fleet, so a change to them has
 * no number and no audit entry.
 */
export type UnauditedTable =
  | "Session"
  | "Verification"
  | "OneTimeLink"
  | "SigningSecret"
  | "IdempotencyKey"
  // One person's unpublished work, uploads that count only once a change refers to them, and a cache.
  | "LayoutDraft"
  | "Shape"
  | "ModelThumbnail"
  // What webhooks were sent, and how far a new owner has come.
  | "Alert"
  | "Delivery"
  | "FirstStep"
  // How the servers are doing.
  | "BackupJob"
  | "Instance"
  // What the desk has seen of hosts.
  | "FindingRecord"
  | "HelpCall"
  | "Recording"
  | "FindingsByModel"
  | "FindingsByTime"
  | "ReportedPlayer"
  | "Disagreement";

/** The columns of other tables that only note what a host has done, or that a credential was used. */
interface UnauditedColumns {
  ApiToken: "lastUsedAt";
  Authenticator: "lastStep" | "tries" | "lockedUntil";
  WebhookAddress: "notBefore" | "isGone";
  Host: "lastSeenAt" | "simulated" | "fetchedChange" | "fetchedEpoch" | "refusal" | "refusedAt" | "notes" | "notedAt";
  HostCommand: "status" | "detail" | "endedAt" | "acknowledgedAt" | "acknowledgedIn";
}

/** Their rows are added by changes, and deleted without one when they are too old to keep. */
type ExpiringTable = "HostCommand" | "HostRequest" | "StaffNote";

/** The transaction of a change, which may write anything. */
export type WriteTx = Prisma.TransactionClient;

type Reads = `find${string}` | "count" | "aggregate" | "groupBy";
type Delegate<Table extends Prisma.ModelName> = WriteTx[Uncapitalize<Table>];
type ReadOnly<Table extends Prisma.ModelName> = Pick<Delegate<Table>, keyof Delegate<Table> & Reads>;
type UpdateMany<Table extends Prisma.ModelName> = Prisma.TypeMap["model"][Table]["operations"]["updateMany"]["args"];

interface ColumnUpdates<Table extends keyof UnauditedColumns> {
  updateMany(args: {
    where: UpdateMany<Table>["where"];
    data: Pick<UpdateMany<Table>["data"], keyof UpdateMany<Table>["data"] & UnauditedColumns[Table]>;
  }): Promise<Prisma.BatchPayload>;
}

/**
 * The client, or a transaction: it reads everything, and writes only what is unaudited. Inside a transaction use only
 * its own, since the outer client would wait for it.
 */
export type Tx = Pick<WriteTx, "$queryRaw"> & {
  [Table in Prisma.ModelName as Uncapitalize<Table>]: Table extends UnauditedTable
    ? Delegate<Table>
    : ReadOnly<Table> &
        (Table extends keyof UnauditedColumns ? ColumnUpdates<Table> : unknown) &
        (Table extends ExpiringTable ? Pick<Delegate<Table>, "deleteMany"> : unknown);
};

export type Db = Tx & {
  $transaction<Result>(
    work: (tx: Tx) => Promise<Result>,
    options?: { isolationLevel?: Prisma.TransactionIsolationLevel },
  ): Promise<Result>;
  $disconnect(): Promise<void>;
};

export interface Database {
  kind: "embedded" | "postgresql";
  db: Db;
  bus: Bus;
  close(): Promise<void>;
}

/** Imports and restores are single transactions, and on the embedded database everything else queues behind them. */
const LONGEST_TRANSACTION_MS = 30 * 60_000;

export function createClient(adapter: SqlDriverAdapterFactory): Db {
  return new PrismaClient({
    adapter,
    transactionOptions: { maxWait: LONGEST_TRANSACTION_MS, timeout: LONGEST_TRANSACTION_MS },
  });
}

/** Reads that must agree with each other. */
export function inSnapshot<Result>(db: Db, read: (tx: Tx) => Promise<Result>): Promise<Result> {
  return db.$transaction(
    async (tx) => {
      // No snapshot hides a restore's DROP or a new season's TRUNCATE. Each needs one of these, and so must wait.
      await tx.$queryRaw`LOCK TABLE "ChangeCounter", "Character" IN ACCESS SHARE MODE`;
      return read(tx);
    },
    { isolationLevel: Prisma.TransactionIsolationLevel.RepeatableRead },
  );
}

/** SQL that writes an unaudited table, for what Prisma's client cannot say. */
export function executeUnaudited(
  tx: Tx,
  table: UnauditedTable,
  statement: (table: Prisma.Sql) => Prisma.Sql,
): Promise<number> {
  return (tx as unknown as WriteTx).$executeRaw(statement(Prisma.raw(`"${table}"`)));
}
