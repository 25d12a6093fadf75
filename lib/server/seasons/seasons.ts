import { ORPCError } from "@orpc/server";
import type { Outputs, ParsedInputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import { backUpBeforeSeason } from "@/lib/server/backup/automatic";
import { SEASON_ACTION, type SeasonStart } from "@/lib/server/core/changes/season";
import { write, type Change, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { RESYNC } from "@/lib/server/core/live/bus";
import { removeDemoHost } from "@/lib/server/demo/demo-host";
import { checkFingerprint } from "@/lib/server/fleet/previews/preview";
import { counted } from "@/lib/server/fleet/wording";
import { clearSeason, holdStill } from "./clear";
import { previewSeason } from "./preview";

export async function currentSeason(tx: Tx): Promise<Outputs["seasons"]["current"]> {
  const { season, seasonStartedIn } = await tx.changeCounter.findFirstOrThrow();
  const entry = await tx.auditEntry.findUnique({ where: { number: seasonStartedIn } });
  const start = entry?.after as SeasonStart | undefined;
  return { season, startedAt: entry?.at.toISOString() ?? null, backup: start?.backup ?? null };
}

/** The backup is made inside the change, so that nothing can be written after it and then be cleared. */
export async function startSeason(
  writer: Writer,
  { fingerprint, reason }: ParsedInputs["seasons"]["start"],
  dataFolder: string,
): Promise<Receipt> {
  const receipt = await write(writer, async (change) => {
    const { tx, number } = change;
    const preview = await previewSeason(tx, dataFolder);
    checkFingerprint(fingerprint, preview);
    const { season, clears, unchanged } = preview;
    if (unchanged) return { unchanged };

    await holdStill(tx);
    const backup = await backUp(change, dataFolder);
    await clearSeason(tx);
    await removeDemoHost(tx);
    await tx.$executeRaw`
      UPDATE "ChangeCounter" SET number = ${number}, season = ${season}, "seasonStartedIn" = ${number}, epoch = DEFAULT`;

    const { characters, vehicles, grants, memberships } = clears;
    const cleared = `${counted(characters, "character")}, ${counted(vehicles, "vehicle")}, ${counted(grants, "grant")} and ${counted(memberships, "membership")}`;
    return {
      action: SEASON_ACTION,
      summary: `Started season ${season}, which cleared ${cleared}. The way back is to restore the backup ${backup}.`,
      reason,
      before: { season: season - 1, ...clears },
      after: { season, backup } satisfies SeasonStart,
    };
  });
  if (receipt.change !== null) writer.store.bus.publish(RESYNC);
  return receipt;
}

async function backUp({ tx, number }: Change, dataFolder: string): Promise<string> {
  // This change is not in the backup, and its number would be a gap in the restored audit log.
  await tx.$executeRaw`UPDATE "ChangeCounter" SET number = ${number - 1}`;
  return backUpBeforeSeason(tx, dataFolder).catch((cause: Error) => {
    const message = `The backup failed, so nothing was cleared. ${cause.message}`;
    throw new ORPCError("CONFLICT", { message, cause });
  });
}
