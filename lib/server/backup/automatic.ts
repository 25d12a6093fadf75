import path from "node:path";
import type { Db, Tx } from "@/lib/server/core/database/database";
import { writeAtomically } from "./atomic-write";
import { backupName, dump, dumpOf } from "./dump";
import { backupsIn, openBackupFolder, removeAbandoned, removeSurplus, type Occasion } from "./folder";

/**
 * Returns the file. Older backups are removed only once it is whole on disk, and only those in `removable`, if given.
 */
export async function backUpToFolder(
  db: Db,
  dataFolder: string,
  occasion: Occasion,
  removable?: string[],
): Promise<string> {
  const folder = await openBackupFolder(dataFolder);
  await removeAbandoned(folder);
  const name = backupName(occasion);
  await dump(db, (bytes) => writeAtomically(path.join(folder, name), bytes));
  const own = (await backupsIn(folder)).filter((other) => other === name || (removable?.includes(other) ?? true));
  await removeSurplus(folder, own);
  return path.join(folder, name);
}

/** Returns the file. It is the only record of a season, so no later backup pushes it out. */
export async function backUpBeforeSeason(tx: Tx, dataFolder: string): Promise<string> {
  const file = path.join(await openBackupFolder(dataFolder), backupName("before-season"));
  await writeAtomically(file, dumpOf(tx));
  return file;
}
