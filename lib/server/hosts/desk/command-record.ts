import type { Command } from "@/lib/diagnosis/command-progress";
import { isOpen, type CommandStatus } from "@/lib/protocol/commands";
import { write } from "@/lib/server/core/changes/write";
import type { Store } from "@/lib/server/core/store";

const MOTORPOOL = { id: null, name: "Motorpool" };

const OUTCOMES: Record<Exclude<CommandStatus, "sent" | "acknowledged">, string> = {
  confirmed: "was confirmed by a later report",
  failed: "failed",
  expired: "expired",
  unconfirmed: "is unconfirmed",
  left: "ended when they left",
  cancelled: "was cancelled",
};

/** Another instance may be further on, and a command never goes back. Only an answer reopens an expired one. */
function statusesBefore({ status, acknowledgedAt }: Command): CommandStatus[] {
  if (acknowledgedAt === null) return ["sent"];
  return status === "acknowledged" ? ["sent", "expired"] : ["sent", "expired", "acknowledged"];
}

/** Saves how far a command has come. Its outcome goes into the audit log, once, whichever instances see it. */
export async function saveProgress(store: Store, command: Command): Promise<void> {
  const { id, status, detail, acknowledgedIn, expiresAt } = command;
  const acknowledgedAt = command.acknowledgedAt === null ? null : new Date(command.acknowledgedAt);
  const where = { id, status: { in: statusesBefore(command) } };
  const data = { status, detail, acknowledgedIn, acknowledgedAt };
  if (isOpen(status)) return void (await store.db.hostCommand.updateMany({ where, data: { ...data, endedAt: null } }));

  await write({ store, caller: MOTORPOOL }, async ({ tx, at, characters }) => {
    const row = await tx.hostCommand.findFirst({ where, include: { host: true } });
    if (!row) return { unchanged: "It has ended already." };
    await tx.hostCommand.update({ where: { id }, data: { ...data, open: null, endedAt: at } });

    const { characterId, host, simulated } = row;
    characters.add(characterId);
    const known = await tx.character.findUnique({ where: { id: characterId } });
    const name = known?.name ?? (command.baseline?.character.name || characterId);
    const task = command.seat ? `Freeing the seat of ${name}` : `The rescue of ${name}`;
    const late = acknowledgedAt && +acknowledgedAt > expiresAt ? ", after a late answer" : "";
    const outcome = `${OUTCOMES[status as keyof typeof OUTCOMES]}${late}`;
    return {
      action: "rescue.end",
      subjectId: characterId,
      summary: `${task} on ${host.name}${simulated ? " (simulated)" : ""} ${outcome}. ${detail ?? ""}`.trim(),
      before: { command: id, status: row.status },
      after: { command: id, status },
    };
  });
}
