import { constants, openAsBlob } from "node:fs";
import { access, stat } from "node:fs/promises";
import path from "node:path";
import type { BackupJobStatus, BackupStatus } from "@/lib/api/contract/backups";
import { readBackup } from "@/lib/server/backup/format";
import { DAY_MS } from "@/lib/server/backup/schedule";
import { MB, MIN_FREE_BYTES } from "@/lib/server/core/database/disk-space";
import type { Settings } from "@/lib/server/core/settings";
import { about, ago, size, type Check, type Verdicts } from "./checks";
import { freeSpace, nearestExisting } from "./free-space";

const LOW_BYTES = 1024 * MB;
/** A day, and time for one failed attempt. */
const OVERDUE_MS = DAY_MS + 2 * 3_600_000;
const RETRY = "Mend that, then press Try again on the Settings page, or wait for the hourly attempt.";

interface Situation {
  isRunning: boolean;
  /** With several instances, a file may be on another's disk. */
  isAllHere: boolean;
  now: number;
}

const canWrite = (folder: string): Promise<boolean> =>
  access(folder, constants.W_OK).then(
    () => true,
    () => false,
  );

export async function checkDisk(settings: Settings, databaseBytes: number): Promise<Check> {
  const { pass, warn, fail } = about("Disk");
  if (settings.databaseUrl && !settings.dailyBackup) return pass("Not used: PostgreSQL, with daily backups off.");
  const folder = nearestExisting(settings.dataFolder);
  const free = await freeSpace(folder);
  if (free === undefined || !(await canWrite(folder)))
    return fail(`${folder} cannot be written.`, "Run this as Motorpool's user, and let that user write there.");
  const found = `${size(free)} free for ${settings.dataFolder}.`;
  const lost = settings.databaseUrl ? "Backups may fail." : "Changes are refused.";
  if (free < MIN_FREE_BYTES) return fail(`${found} ${lost}`, "Free some space on that disk.");
  // A restore holds the old data and the new at once.
  if (free < Math.max(LOW_BYTES, 2 * databaseBytes)) return warn(found, "Free some space before it runs out.");
  return pass(found);
}

export async function checkBackups({ daily, copy }: BackupStatus, situation: Situation): Promise<Check[]> {
  const backup = about("Last backup");
  return [
    daily
      ? await checkJob(backup, daily, situation)
      : backup.warn("Daily backups are off.", "Make your own, or unset MOTORPOOL_DAILY_BACKUP."),
    ...(copy ? [await checkCopy(copy, daily, situation)] : []),
    ...(daily && !copy
      ? [about("Second copy").warn("There is none.", "Set MOTORPOOL_BACKUP_COPIES to a folder on another disk.")]
      : []),
  ];
}

async function checkCopy(copy: BackupJobStatus, daily: BackupJobStatus | null, situation: Situation): Promise<Check> {
  const verdicts = about("Second copy");
  if (situation.isAllHere && ((await freeSpace(copy.folder)) === undefined || !(await canWrite(copy.folder))))
    return verdicts.fail(`${copy.folder} is missing, or cannot be written.`, "Make it, or mount its drive.");
  // With daily backups off there is seldom anything new to copy.
  const check = await checkJob(verdicts, copy, situation, daily ? OVERDUE_MS : Infinity);
  if (check.verdict !== "pass" || !daily || !situation.isAllHere) return check;
  const [own, other] = [await stat(nearestExisting(daily.folder)), await stat(copy.folder)];
  return own.dev === other.dev
    ? verdicts.warn(`${copy.folder} is on the same disk as the backups.`, "Mount its drive, or choose another folder.")
    : check;
}

async function checkJob(
  { pass, warn, fail }: Verdicts,
  { lastSuccess, lastFailure, failing }: BackupJobStatus,
  { isRunning, isAllHere, now }: Situation,
  overdueMs = OVERDUE_MS,
): Promise<Check> {
  if (failing) return fail(`It failed ${ago(lastFailure!.at, now)}: ${lastFailure!.cause}`, RETRY);
  if (!lastSuccess) return warn("None has been made yet.", "The first comes a minute after Motorpool starts.");

  const { at, file } = lastSuccess;
  const byHand = "Make one now with the backup command, and keep it elsewhere.";
  const obstacle = await access(file, constants.R_OK).catch((error: NodeJS.ErrnoException) => error.code);
  if (obstacle && obstacle !== "ENOENT")
    return warn(`${file} cannot be read from here (${obstacle}).`, "Run this as Motorpool's user.");
  const isHere = !obstacle;
  if (!isHere && isAllHere) return fail(`${file} is gone.`, byHand);
  if (isHere) {
    const damage = await openAsBlob(file)
      .then(readBackup)
      .then(
        () => undefined,
        (error: Error) => error.message.replace(" Nothing was changed.", ""),
      );
    if (damage) return fail(`${file} cannot be restored. ${damage}`, `${byHand} Check the disk.`);
  }

  const made = `Made ${ago(at, now)}`;
  if (now - Date.parse(at) <= overdueMs)
    return pass(isHere ? `${made}, and whole: ${file}` : `${made}, by another instance: ${path.basename(file)}`);
  return isRunning
    ? fail(`${made}, so the next is overdue.`, "Unless Motorpool has only just started, look in its log for the cause.")
    : warn(`${made}.`, "The next comes a minute after Motorpool starts.");
}
