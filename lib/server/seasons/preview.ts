import { createHash } from "node:crypto";
import type { SeasonPreview } from "@/lib/api/contract/seasons";
import { backupFolder } from "@/lib/server/backup/folder";
import type { Tx } from "@/lib/server/core/database/database";
import { counted } from "@/lib/server/fleet/wording";

/** It only counts: listing a million losses would tell nobody more than that everyone loses everything. */
export async function previewSeason(tx: Tx, dataFolder: string): Promise<SeasonPreview> {
  const { season, epoch } = await tx.changeCounter.findFirstOrThrow();
  const [present, open] = [{ where: { removedAt: null } }, { where: { endedAt: null } }];
  const clears = {
    characters: await tx.character.count(present),
    vehicles: await tx.vehicle.count(present),
    grants: await tx.grant.count(open),
    memberships: await tx.membership.count(open),
  };
  const groups = await tx.group.count(present);
  const hasDemoHost = (await tx.host.count({ where: { demo: true } })) > 0;
  const isEmpty = !(await tx.character.findFirst()) && !(await tx.vehicle.findFirst());

  const notes = [
    "Removed characters and vehicles go too, with all history of owners, grants and impounds. Every id and plate is free again.",
    "The support desk’s findings, rescues and notes go, so that none attaches to a new character with the same id.",
    groups > 0 && `${counted(groups, "group")} will stay, with no members, vehicles or grants.`,
    "Staff, game servers with their keys, models with their layouts, and saved scenarios stay.",
    "The audit log stays readable, but no earlier change can be undone, and Explain answers only for the new season.",
    "Game servers fetch the empty fleet. Stop them or wipe the game first, or they may upload the old characters again.",
    hasDemoHost && "The demo’s simulated game server stops.",
  ].filter((note) => note !== false);

  return {
    season: season + 1,
    clears,
    notes,
    backupFolder: backupFolder(dataFolder),
    unchanged: isEmpty ? "There are no characters or vehicles to clear." : null,
    // With the epoch, a preview starts one season at most, and none after a restore.
    fingerprint: createHash("sha256")
      .update(JSON.stringify([epoch, clears, groups]))
      .digest("hex"),
  };
}
