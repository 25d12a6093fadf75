import type { Logger } from "pino";
import type { AuditAction } from "@/lib/api/audit-actions";
import type { Database, Db, Tx } from "./database/database";
import type { Bus } from "./live/bus";

/** A change that is complete and about to commit. */
export interface Committing {
  tx: Tx;
  number: number;
  action: AuditAction;
}

/**
 * Keeps something in step with the record. It runs last in each change's transaction, and what it returns runs once that
 * has committed: before the change is acknowledged, and before the next can take the database.
 */
export type Follower = (change: Committing) => Promise<(() => void) | undefined>;

/** The database, with all that `write()` needs. */
export interface Store {
  db: Db;
  kind: Database["kind"];
  /** Reaches every instance. */
  bus: Bus;
  log: Logger;
  followers: Follower[];
  /** Runs one job at a time, so that writes which wait for the change counter do not each hold a connection. */
  inTurn<Result>(job: () => Promise<Result>): Promise<Result>;
}

export function createStore({ db, kind, bus }: Database, log: Logger): Store {
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const turn = last.then(job);
    last = turn.catch(() => {});
    return turn;
  }
  return { db, kind, bus, log, followers: [], inTurn };
}
