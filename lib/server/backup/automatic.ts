import { mkdir, readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import type { Db, Tx } from "@/lib/server/core/database/database";
import type { Store } from "@/lib/server/core/store";
import { backupName, dump, dumpOf } from "./dump";
import { onEachTable } from "./format";
import { writeAtomically, UNFINISHED } from "./atomic-write";

/** Counted apart, so that a week of daily backups does not push out the one from before an upgrade. */
const KEPT = { daily: 7, "before-migration": 3, "before-restore": 3 };
type Occasion = keyof typeof KEPT;

const DAY_MS = 86_400_000;
const CHECK_MS = 60_000;
const RETRY_MS = 3_600_000;

export function backupFolder(dataFolder: string): string {
  return path.join(dataFolder, "backups");
}

async function openFolder(dataFolder: string): Promise<string> {
  await mkdir(backupFolder(dataFolder), { recursive: true, mode: 0o700 });
  return backupFolder(dataFolder);
}

/** Oldest first. */
async function filesEndingIn(dataFolder: string, ending: string): Promise<string[]> {
  const folder = await openFolder(dataFolder);
  const names = (await readdir(folder)).filter((name) => name.endsWith(ending));
  return names.sort().map((name) => path.join(folder, name));
}

/** Older backups are removed only once the new one is whole on disk. */
export async function backUpToFolder(db: Db, dataFolder: string, occasion: Occasion): Promise<void> {
  for (const leftover of await filesEndingIn(dataFolder, UNFINISHED)) await rm(leftover, { force: true });
  await dump(db, (bytes) => writeAtomically(path.join(backupFolder(dataFolder), backupName(occasion)), bytes));
  const backups = await filesEndingIn(dataFolder, `-${occasion}.backup.gz`);
  for (const old of backups.slice(0, -KEPT[occasion])) await rm(old);
}

/** Returns the file. It is the only record of a season, so no later backup pushes it out. */
export async function backUpBeforeSeason(tx: Tx, dataFolder: string): Promise<string> {
  const file = path.join(await openFolder(dataFolder), backupName("before-season"));
  await writeAtomically(file, dumpOf(tx));
  return file;
}

export async function backUpIfDue({ db, log }: Store, dataFolder: string): Promise<void> {
  const latest = (await filesEndingIn(dataFolder, "-daily.backup.gz")).at(-1);
  if (latest && Date.now() - (await stat(latest)).mtimeMs < DAY_MS) return;
  await backUpToFolder(db, dataFolder, "daily");
  // The embedded database has no autovacuum.
  await onEachTable(db, "VACUUM ANALYZE");
  log.info("Made the daily backup");
}

/** Whoever runs a PostgreSQL server schedules its backups. */
export function startDailyBackups(store: Store, dataFolder: string): () => Promise<void> {
  if (store.kind !== "embedded") return async () => {};
  let running = Promise.resolve();
  let notBefore = 0;
  const timer = setInterval(() => {
    running = running
      .then(() => (Date.now() < notBefore ? undefined : backUpIfDue(store, dataFolder)))
      .catch((error: unknown) => {
        notBefore = Date.now() + RETRY_MS;
        store.log.error({ err: error }, "The daily backup failed; older ones are kept");
      });
  }, CHECK_MS);
  return () => {
    clearInterval(timer);
    return running;
  };
}
