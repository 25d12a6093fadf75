import { existsSync } from "node:fs";
import path from "node:path";

const SHARED = path.resolve(import.meta.dirname, "../../../shared");

/** For `describe.skipIf`. Under CI the folder is required, so that its tests cannot go quiet. */
export const sharedIsMissing = !existsSync(SHARED) && !process.env.CI;

/** A file of the reference folder beside the project, such as `samples/grants.csv`. */
export function sharedPath(...names: string[]): string {
  return path.join(SHARED, ...names);
}
