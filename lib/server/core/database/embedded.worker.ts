import { parentPort } from "node:worker_threads";
import { isDriverAdapterError, type SqlQuery, type SqlResultSet } from "@prisma/driver-adapter-utils";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { EmbeddedSession } from "./embedded-session";

/** What this thread says unasked. */
export interface Notice {
  fatal?: string;
  isDiskFull?: boolean;
}

type Queue = <Result>(work: () => Promise<Result>) => Promise<Result>;

function newQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const turn = last.then(work);
    last = turn.catch(() => {});
    return turn;
  };
}

let session: EmbeddedSession;
/** Transactions run one at a time here, so every isolation level is met. */
const inTurn = newQueue();
let current: { id: number; inTurn: Queue; end(): void } | undefined;
let lastTransaction = 0;

const tell = (notice: Notice): void => parentPort!.postMessage(notice);

/** An Error loses its cause on the way to the other thread; a plain object does not. */
async function run<Result>(transaction: number | null, work: () => Promise<Result>): Promise<Result> {
  if (transaction !== null && transaction !== current?.id) throw new Error("The transaction has ended.");
  try {
    return await (transaction === null ? inTurn : current!.inTurn)(work);
  } catch (error) {
    throw error instanceof Error && isDriverAdapterError(error) ? { driverCause: error.cause } : error;
  }
}

const embedded = {
  async open(folder: string): Promise<void> {
    session = await EmbeddedSession.open(folder, {
      onDiskChange: (isDiskFull) => tell({ isDiskFull }),
      onFatal(fatal) {
        tell({ fatal });
        // This ends the thread alone.
        process.exit(1);
      },
    });
  },
  queryRaw: (transaction: number | null, query: SqlQuery): Promise<SqlResultSet> =>
    run(transaction, () => session.query(query)),
  executeRaw: (transaction: number | null, query: SqlQuery): Promise<number> =>
    run(transaction, () => session.execute(query)),
  begin: (): Promise<number> =>
    new Promise((begun, failed) => {
      inTurn(async () => {
        await session.begin();
        await new Promise<void>((end) => {
          current = { id: ++lastTransaction, inTurn: newQueue(), end };
          begun(current.id);
        });
      }).catch(failed);
    }),
  async finish(transaction: number, how: "COMMIT" | "ROLLBACK"): Promise<void> {
    if (transaction !== current?.id) throw new Error("The transaction has ended.");
    const finished = run(transaction, () => session.finish(how)).finally(current.end);
    current = undefined;
    await finished;
  },
  close: (): Promise<void> => inTurn(() => session.close()),
};

export type EmbeddedWorker = typeof embedded;
expose(embedded, nodeEndpoint(parentPort!));
