import { createReadStream } from "node:fs";
import { mkdir, readdir, realpath, rm, stat } from "node:fs/promises";
import path from "node:path";
import { UNFINISHED, writeAtomically } from "./atomic-write";

/** Counted apart, so that a week of daily backups does not push out the one from before an upgrade. */
const KEPT = { daily: 7, "before-migration": 3, "before-restore": 3, "before-season": Infinity };
export type Occasion = keyof typeof KEPT;

/** A younger one may still be growing, under another instance. */
const ABANDONED_MS = 30 * 60_000;

const isFor = (occasion: string, name: string): boolean => name.endsWith(`-${occasion}.backup.gz`);

export function backupFolder(dataFolder: string): string {
  return path.join(dataFolder, "backups");
}

export async function openBackupFolder(dataFolder: string): Promise<string> {
  await mkdir(backupFolder(dataFolder), { recursive: true, mode: 0o700 });
  return backupFolder(dataFolder);
}

/** The names of the automatic backups in a folder, oldest first. */
export async function backupsIn(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => Object.keys(KEPT).some((occasion) => isFor(occasion, name))).sort();
}

function surplus(names: string[]): string[] {
  const oldestFirst = [...new Set(names)].sort();
  return Object.entries(KEPT).flatMap(([occasion, kept]) =>
    oldestFirst.filter((name) => isFor(occasion, name)).slice(0, -kept),
  );
}

export async function removeSurplus(folder: string, names: string[]): Promise<void> {
  for (const name of surplus(names)) await rm(path.join(folder, name), { force: true });
}

export async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (!name.includes(".backup.gz.") || !name.endsWith(UNFINISHED)) continue;
    const found = await stat(path.join(folder, name)).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > ABANDONED_MS) await rm(path.join(folder, name), { force: true });
  }
}

/**
 * Copies what `to` lacks, then removes old copies of its own. The folder is never made: where a drive is not mounted,
 * that would put the copies on the disk that they are meant to outlast.
 */
export async function copyBackups(from: string, names: string[], to: string, copiedBefore: string[]): Promise<void> {
  const present = await backupsIn(to).catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === "ENOENT" ? "is missing. Make it, or mount its drive" : `cannot be read (${cause.code})`;
    throw new Error(`The folder ${to} ${why}.`, { cause });
  });
  if ((await realpath(from)) === (await realpath(to))) throw new Error(`${to} is the backups folder itself.`);
  await removeAbandoned(to);
  const own = [...names, ...present.filter((name) => copiedBefore.includes(name))];
  const needless = new Set([...present, ...surplus(own)]);
  // The newest first, in case there is no room for all.
  for (const name of names.filter((name) => !needless.has(name)).reverse())
    await writeAtomically(path.join(to, name), createReadStream(path.join(from, name)));
  await removeSurplus(to, own);
}
