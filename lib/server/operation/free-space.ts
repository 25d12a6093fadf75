import { existsSync } from "node:fs";
import { statfs } from "node:fs/promises";
import path from "node:path";
import { inTime } from "@/lib/server/core/in-time";

const PATIENCE_MS = 2000;
/** A network drive that hangs keeps one of Node's few file threads for each question put to it. */
const asking = new Map<string, Promise<number>>();

/** Nothing for a folder that is missing, or does not answer. */
export function freeSpace(folder: string): Promise<number | undefined> {
  const answer =
    asking.get(folder) ??
    statfs(folder)
      .then(({ bavail, bsize }) => bavail * bsize)
      .finally(() => asking.delete(folder));
  asking.set(folder, answer);
  return inTime(answer, PATIENCE_MS);
}

/** With PostgreSQL there is no data folder until the first backup. */
export function nearestExisting(folder: string): string {
  const parent = path.dirname(folder);
  return existsSync(folder) || parent === folder ? folder : nearestExisting(parent);
}
