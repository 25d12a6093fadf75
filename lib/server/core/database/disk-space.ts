import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import path from "node:path";

export const MB = 1024 * 1024;
/** Changes stop well before the disk does, because PostgreSQL ends itself if it cannot write its log. */
export const MIN_FREE_BYTES = 64 * MB;
/** A segment of that log, and the small files of a start. */
const RESERVE_BYTES = 20 * MB;

/** PostgreSQL's `disk_full`, and what Node and C call it. */
export const NO_SPACE = /\b(53100|ENOSPC|EDQUOT)\b|No space left on device|Quota exceeded/i;

function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

export function isNearlyFull(folder: string): boolean {
  return freeBytes(folder) < MIN_FREE_BYTES;
}

const reserveIn = (dataFolder: string): string => path.join(dataFolder, "reserve");

/** Sets room aside, so that the database can open and be read after something else has filled the disk. */
export function keepReserve(dataFolder: string): void {
  if (existsSync(reserveIn(dataFolder)) || freeBytes(dataFolder) < MIN_FREE_BYTES + RESERVE_BYTES) return;
  // A file system that compresses would store zeros in no room.
  writeFileSync(reserveIn(dataFolder), randomBytes(RESERVE_BYTES));
}

export function useReserveIfFull(dataFolder: string): void {
  if (existsSync(reserveIn(dataFolder)) && freeBytes(dataFolder) < RESERVE_BYTES) rmSync(reserveIn(dataFolder));
}
