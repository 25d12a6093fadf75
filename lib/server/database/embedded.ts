import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import {
  DriverAdapterError,
  type MappedError,
  type SqlDriverAdapterFactory,
  type SqlQueryable,
} from "@prisma/driver-adapter-utils";
import { wrap, type Remote } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { OperatorError } from "@/lib/server/errors";
import { Bus } from "@/lib/server/live/bus";
import { PACKAGE_ROOT } from "@/lib/server/package";
import { createClient, type Database } from "./database";
import type { EmbeddedWorker } from "./embedded.worker";

/** The PostgreSQL inside the pinned PGlite. Its folders do not cross major versions. */
const POSTGRES_MAJOR = "19";
const ADAPTER = { provider: "postgres", adapterName: "pglite-in-a-worker" } as const;

/** PGlite computes on the thread that calls it, so it gets a thread of its own. */
export async function openEmbedded(dataFolder: string, say: (step: string) => void): Promise<Database> {
  const folder = path.join(dataFolder, "database");
  // By default V8 optimises much of PostgreSQL that runs only while it starts, which doubles the cost of starting.
  setFlagsFromString("--wasm-tiering-budget=100000000");
  const worker = new Worker(path.join(PACKAGE_ROOT, "dist/embedded.worker.js"));
  const remote = wrap<EmbeddedWorker>(nodeEndpoint(worker));
  try {
    if (!existsSync(folder)) {
      say(`Creating a database in ${dataFolder}…`);
      await create(remote, folder);
    }
    await checkVersion(folder);
    await remote.open(folder);
  } catch (error) {
    await worker.terminate();
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(
      `The database in ${folder} did not open (${String((error as Error).message)}). ${RECOVERY}`,
    );
  }

  const db = createClient(adapterFor(remote));
  return {
    kind: "embedded",
    db,
    bus: new Bus(),
    async close() {
      await db.$disconnect();
      await remote.close();
      await worker.terminate();
    },
  };
}

const RECOVERY = "Move that folder away, then run `motorpool restore` with a file from the backups folder beside it.";

/** A start that is killed half way must not leave half a database under the real name. */
async function create(remote: Remote<EmbeddedWorker>, folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await mkdir(unfinished, { recursive: true });
  await remote.open(unfinished);
  await remote.close();
  await rename(unfinished, folder);
}

async function checkVersion(folder: string): Promise<void> {
  const major = (await readFile(path.join(folder, "PG_VERSION"), "utf8")).trim();
  if (major === POSTGRES_MAJOR) return;
  throw new OperatorError(
    `The database in ${folder} is PostgreSQL ${major}, and this Motorpool embeds ${POSTGRES_MAJOR}. ${RECOVERY}`,
  );
}

function rethrow(error: { driverCause?: MappedError }): never {
  throw error.driverCause ? new DriverAdapterError(error.driverCause) : error;
}

function adapterFor(remote: Remote<EmbeddedWorker>): SqlDriverAdapterFactory {
  const queryable = (transaction: number | null): SqlQueryable => ({
    ...ADAPTER,
    queryRaw: (query) => remote.queryRaw(transaction, query).catch(rethrow),
    executeRaw: (query) => remote.executeRaw(transaction, query).catch(rethrow),
  });
  return {
    ...ADAPTER,
    connect: async () => ({
      ...queryable(null),
      executeScript: () => Promise.reject(new Error("Only Prisma's schema engine runs scripts.")),
      getConnectionInfo: () => ({ supportsRelationJoins: true }),
      dispose: async () => {},
      async startTransaction() {
        const id = await remote.begin();
        return {
          ...queryable(id),
          options: { usePhantomQuery: true },
          commit: () => remote.finish(id, "commit"),
          rollback: () => remote.finish(id, "rollback"),
        };
      },
    }),
  };
}
