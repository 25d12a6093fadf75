import type { Logger } from "pino";
import type { Database, Db } from "./database/database";
import type { Bus } from "./live/bus";

/** The database, with all that `write()` needs. */
export interface Store {
  db: Db;
  kind: Database["kind"];
  /** Reaches every instance. */
  bus: Bus;
  log: Logger;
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
  return { db, kind, bus, log, inTurn };
}
