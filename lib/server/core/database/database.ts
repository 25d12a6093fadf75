import type { SqlDriverAdapterFactory } from "@prisma/driver-adapter-utils";
import type { Bus } from "@/lib/server/core/live/bus";
import { Prisma, PrismaClient } from "./generated/client";

export type Db = PrismaClient;
/** The client, or a transaction. Inside a transaction use only its own: the outer client would wait for it. */
export type Tx = Prisma.TransactionClient;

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
  return db.$transaction(read, { isolationLevel: Prisma.TransactionIsolationLevel.RepeatableRead });
}
