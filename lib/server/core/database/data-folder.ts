import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { OperatorError } from "@/lib/server/core/errors";
import { command } from "@/lib/server/core/invocation";

/**
 * What a command may do where there is no database. `serve` starts a fleet and `restore` brings one. `set-up` is
 * for what comes before a first start, such as an admin, a key or a sheet. `existing` makes nothing.
 */
export type FolderUse = "serve" | "restore" | "set-up" | "existing";

export const hasDatabase = (folder: string): boolean => existsSync(path.join(folder, "database"));
const newMark = (folder: string): string => path.join(folder, "never-served");

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Refuses a folder with no database wherever a new one could be taken for the fleet. */
export function checkFolder(folder: string, use: FolderUse, usualFolders: string[]): void {
  if (hasDatabase(folder) || use === "restore") return;
  const backups = path.join(folder, "backups");
  // An empty fleet's daily backups would push these out.
  if (namesIn(backups).length > 0) {
    throw new OperatorError(
      `There is no database in ${folder}, but there are backups of one. Run \`${command("restore FILE", { dataFolder: folder })}\` with the newest file in ${backups}, or move them away to start an empty fleet.`,
    );
  }
  if (use === "serve") return;

  const isMadeForIt = existsSync(folder) && namesIn(folder).length === 0;
  const fleet = use === "set-up" && isMadeForIt ? undefined : fleetNear(folder, usualFolders);
  if (fleet) {
    const orNew = use === "set-up" ? " For a second fleet, make an empty folder first." : "";
    throw new OperatorError(
      `There is no database in ${folder}, but there is one in ${fleet}. Name that folder with --data.${orNew}`,
    );
  }
  if (use === "existing")
    throw new OperatorError(`There is no database in ${folder}. Name its folder with --data, or set DATABASE_URL.`);
}

/** Where the fleet is if the name was mistyped, or has a part too many or too few, or was not needed. */
function fleetNear(folder: string, usualFolders: string[]): string | undefined {
  const parent = path.dirname(folder);
  const inside = (outer: string): string[] => namesIn(outer).map((name) => path.join(outer, name));
  return [...usualFolders, parent, ...inside(folder), ...inside(parent)].find(
    (near) => existsSync(path.join(near, "database/PG_VERSION")) && !existsSync(newMark(near)),
  );
}

/** A folder that a command makes stays new until it is served, so that the same typo is told every time. */
export function markFolder(folder: string, use: FolderUse): void {
  if (use === "serve") rmSync(newMark(folder), { force: true });
  else if (!hasDatabase(folder)) writeFileSync(newMark(folder), "");
}

export function newFolderWarning(folder: string): string | undefined {
  if (!existsSync(newMark(folder))) return undefined;
  return [
    `Warning: this used a NEW database in ${folder}, which has never been served.`,
    "If you meant an existing fleet, that was not touched: name its folder with --data, or set DATABASE_URL.",
  ].join("\n");
}
