import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import type { SqlDriverAdapterFactory, SqlQueryable } from "@prisma/driver-adapter-utils";
import type { Logger } from "pino";
import { OperatorError } from "@/lib/server/core/errors";
import { command } from "@/lib/server/core/invocation";
import { Bus } from "@/lib/server/core/live/bus";
import { createClient, type Database } from "./database";
import { isNearlyFull, MB, MIN_FREE_BYTES, NO_SPACE } from "./disk-space";
import { EmbeddedThread } from "./embedded-thread";
import { syncFolder, syncTree } from "./sync";

/** The PostgreSQL inside the pinned PGlite. Its folders do not cross major versions. */
const POSTGRES_MAJOR = "19";
const ADAPTER = { provider: "postgres", adapterName: "pglite-in-a-worker" } as const;
/** Opening costs seconds of work, so one that failed is not tried again at once. */
const REOPEN_MS = 2000;

export async function openEmbedded(dataFolder: string, log: Logger, say: (step: string) => void): Promise<Database> {
  const folder = path.join(dataFolder, "database");
  let first: EmbeddedThread;
  try {
    if (!existsSync(folder)) {
      say(`Creating a new, empty database in ${dataFolder}…`);
      await create(folder, log);
    }
    await checkVersion(folder);
    await syncTree(folder);
    await syncFolder(dataFolder);
    first = await EmbeddedThread.open(folder, log);
  } catch (error) {
    throw error instanceof OperatorError ? error : whyNotOpened(folder, error as NodeJS.ErrnoException);
  }

  const thread = keptOpen(first, () => EmbeddedThread.open(folder, log), log);
  const db = createClient(adapterFor(thread.get));
  return {
    kind: "embedded",
    db,
    bus: new Bus(),
    async close() {
      await db.$disconnect();
      await thread.close();
    },
  };
}

function whyNotOpened(folder: string, { message, code }: NodeJS.ErrnoException): OperatorError {
  const dataFolder = path.dirname(folder);
  if (NO_SPACE.test(message) || (existsSync(dataFolder) && isNearlyFull(dataFolder))) return noRoomToOpen(dataFolder);
  const advice = ["EACCES", "EPERM", "EROFS"].includes(code ?? "")
    ? "Motorpool must be able to write there."
    : recovery(dataFolder);
  return new OperatorError(`The database in ${folder} did not open (${message}). ${advice}`);
}

function recovery(dataFolder: string): string {
  const restore = command("restore FILE", { dataFolder });
  return `Move that folder away, then run \`${restore}\` with a file from the backups folder beside it.`;
}

export function noRoomToOpen(dataFolder: string): OperatorError {
  return new OperatorError(
    `The disk that holds ${dataFolder} is full. Free ${(2 * MIN_FREE_BYTES) / MB} MB or more on it and try again. Leave the database folder as it is.`,
  );
}

/** A start that is killed half way must not leave half a database under the real name. */
async function create(folder: string, log: Logger): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await mkdir(unfinished, { recursive: true });
  await (await EmbeddedThread.open(unfinished, log)).close();
  await syncTree(unfinished);
  await rename(unfinished, folder);
  // The data folder may be new too.
  await syncFolder(path.join(folder, "../.."));
}

async function checkVersion(folder: string): Promise<void> {
  const major = (await readFile(path.join(folder, "PG_VERSION"), "utf8")).trim();
  if (major === POSTGRES_MAJOR) return;
  throw new OperatorError(
    `The database in ${folder} is PostgreSQL ${major}, and this Motorpool embeds ${POSTGRES_MAJOR}. ${recovery(path.dirname(folder))}`,
  );
}

/** PostgreSQL ends itself when it cannot write its log. Opened again, it recovers all that was committed. */
function keptOpen(
  first: EmbeddedThread,
  open: () => Promise<EmbeddedThread>,
  log: Logger,
): { get(): Promise<EmbeddedThread>; close(): Promise<void> } {
  let latest = first;
  let reopening: Promise<EmbeddedThread> | undefined;
  let isClosed = false;

  async function reopen(): Promise<EmbeddedThread> {
    log.error({ err: latest.failure }, "Opening the embedded database again");
    try {
      latest = await open();
      reopening = undefined;
      return latest;
    } catch (error) {
      log.error({ err: error }, "The embedded database did not open");
      setTimeout(() => (reopening = undefined), REOPEN_MS).unref();
      throw error;
    }
  }

  return {
    get: async () => (latest.failure && !isClosed ? (reopening ??= reopen()) : latest),
    async close() {
      isClosed = true;
      await reopening?.catch(() => {});
      if (latest.failure) return;
      await latest.close().catch((error: unknown) => log.error({ err: error }, "The database did not close cleanly"));
    },
  };
}

function adapterFor(current: () => Promise<EmbeddedThread>): SqlDriverAdapterFactory {
  const queryable = (thread: typeof current, transaction: number | null): SqlQueryable => ({
    ...ADAPTER,
    queryRaw: async (query) => (await thread()).call((remote) => remote.queryRaw(transaction, query)),
    executeRaw: async (query) => (await thread()).call((remote) => remote.executeRaw(transaction, query)),
  });
  return {
    ...ADAPTER,
    connect: async () => ({
      ...queryable(current, null),
      executeScript: () => Promise.reject(new Error("Only Prisma's schema engine runs scripts.")),
      getConnectionInfo: () => ({ supportsRelationJoins: true }),
      dispose: async () => {},
      async startTransaction() {
        // A transaction ends with its thread, and never goes on in the next.
        const thread = await current();
        const id = await thread.call((remote) => remote.begin());
        return {
          ...queryable(async () => thread, id),
          options: { usePhantomQuery: true },
          commit: () => thread.call((remote) => remote.finish(id, "COMMIT")),
          rollback: async () => (thread.failure ? undefined : thread.call((remote) => remote.finish(id, "ROLLBACK"))),
        };
      },
    }),
  };
}
