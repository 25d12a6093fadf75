import { parentPort } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import {
  isDriverAdapterError,
  type SqlDriverAdapter,
  type SqlQuery,
  type SqlQueryable,
  type SqlResultSet,
  type Transaction,
} from "@prisma/driver-adapter-utils";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { PrismaPGlite } from "pglite-prisma-adapter";

let pglite: PGlite;
let adapter: SqlDriverAdapter;
const transactions = new Map<number, Transaction>();
let lastTransaction = 0;
let hasNewTypes = false;

/** An Error loses its cause on the way to the other thread; a plain object does not. */
async function run<Result>(transaction: number | null, query: (on: SqlQueryable) => Promise<Result>): Promise<Result> {
  try {
    return await query(transaction === null ? adapter : transactions.get(transaction)!);
  } catch (error) {
    throw error instanceof Error && isDriverAdapterError(error) ? { driverCause: error.cause } : error;
  }
}

const embedded = {
  async open(folder: string): Promise<void> {
    pglite = await PGlite.create(folder, { extensions: { pg_trgm } });
    await pglite.exec("SET TIME ZONE 'UTC'; SET random_page_cost = 1.1");
    adapter = (await new PrismaPGlite(pglite).connect()) as SqlDriverAdapter;
  },
  queryRaw: (transaction: number | null, query: SqlQuery): Promise<SqlResultSet> =>
    run(transaction, (on) => on.queryRaw(query)),
  executeRaw(transaction: number | null, query: SqlQuery): Promise<number> {
    hasNewTypes ||= query.sql.includes("CREATE TYPE");
    return run(transaction, (on) => on.executeRaw(query));
  },
  /** Transactions run one at a time here, so every isolation level is met. */
  async begin(): Promise<number> {
    const transaction = await adapter.startTransaction();
    transactions.set(++lastTransaction, transaction);
    return lastTransaction;
  },
  async finish(transaction: number, how: "commit" | "rollback"): Promise<void> {
    await transactions.get(transaction)?.[how]();
    transactions.delete(transaction);
    // PGlite learns how to send arrays when it opens, which is before a migration adds its enums.
    if (hasNewTypes) await pglite.refreshArrayTypes();
    hasNewTypes = false;
  },
  close: (): Promise<void> => pglite.close(),
};

export type EmbeddedWorker = typeof embedded;
expose(embedded, nodeEndpoint(parentPort!));
