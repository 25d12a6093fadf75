import type { Rescue, RescueOrder } from "@/lib/api/contract/desk";
import { insteadOf } from "@/lib/diagnosis/advice";
import type { Baseline } from "@/lib/diagnosis/command-progress";
import type { FindingCode } from "@/lib/diagnosis/findings";
import { isPresent } from "@/lib/diagnosis/queue";
import { RULE_LIMITS, type Rule } from "@/lib/diagnosis/rules";
import {
  assumptionOf,
  COMMAND_LIFETIME_MS,
  holdsSeat,
  sameAssumption,
  type CommandKind,
} from "@/lib/protocol/commands";
import { same } from "@/lib/protocol/delta";
import { vehicleOf } from "@/lib/protocol/occupants";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Prisma } from "@/lib/server/core/database/generated/client";
import { conflict, notFound } from "@/lib/server/core/errors";
import type { Desk } from "./desk";
import { requireReporting } from "./registered-hosts";
import { rememberPlayers } from "./reported-players";
import { characterIn } from "./views";

/** Newest first. */
export async function readRescues(tx: Tx, where: Prisma.HostCommandWhereInput, take: number): Promise<Rescue[]> {
  const rows = await tx.hostCommand.findMany({ where, take, orderBy: { sentAt: "desc" }, include: { host: true } });
  return rows.map(({ id, host, simulated, characterId, reason, sentBy, status, detail, ...row }) => ({
    id,
    host: { id: host.id, name: host.name, simulated },
    kind: row.kind as CommandKind,
    characterId,
    reason,
    sentBy,
    rule: row.rule as FindingCode | null,
    sentAt: row.sentAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
    acknowledgedAt: row.acknowledgedAt?.toISOString() ?? null,
    status,
    detail,
  }));
}

export async function requireRescue(tx: Tx, id: string): Promise<Rescue> {
  const [rescue] = await readRescues(tx, { id }, 1);
  if (!rescue) throw notFound(`No rescue has the id “${id}”.`);
  return rescue;
}

export interface ByRule {
  rule: Rule;
  /** Asked once it is this command's turn to be written, when no other can come between. */
  isStillDue(tx: Tx): Promise<boolean>;
}

/** Sends a command, or joins the one that is under way for the same character. */
export async function orderRescue(
  writer: Writer,
  desk: Desk,
  order: RescueOrder,
  byRule?: ByRule,
): Promise<Rescue & { joined: boolean }> {
  const { hostId, characterId, seat, reason } = order;
  const kind: CommandKind = seat ? "free-seat" : "rescue";
  const { host, live: seen } = await requireReporting(desk, hostId);
  const { fleet } = desk;
  await Promise.all([fleet.characters.fetch([characterId]), fleet.vehicles.fetch(seat ? [seat.vehicle] : [])]);
  const { name } = characterIn(seen, fleet, characterId);

  let id: string = crypto.randomUUID();
  const { change } = await write(writer, async ({ tx, actor, characters }) => {
    const { keyHash, removedAt } = await tx.host.findUniqueOrThrow({ where: { id: hostId } });
    if (removedAt) throw conflict(`${host.name} was removed, so nothing was sent.`);
    if (!keyHash) throw conflict(`The key of ${host.name} is revoked, so no command can reach it. Nothing was sent.`);

    const open = await tx.hostCommand.findFirst({ where: { hostId, characterId, open: true } });
    if (open) {
      if (!same(open.seat ? { vehicle: open.vehicleId, seat: open.seat } : undefined, seat))
        throw conflict(`${open.sentBy} has sent another command for ${name}. Wait for it to end.`);
      id = open.id;
      return { unchanged: "It is under way already." };
    }

    if (byRule && !(await byRule.isStillDue(tx))) throw conflict(`The rule no longer applies to ${name}.`);

    // Waiting for the turn to write may have taken a report or two.
    const { header, occupants, tracked } = desk.liveHosts.get(hostId) ?? seen;
    const occupant = occupants.get(characterId);
    const assumes = assumptionOf(header.bootId, occupant);
    if (!occupant) throw conflict(`${name} is not on ${host.name}, and holds no seat there.`);
    if (!header.supports.includes(kind))
      throw conflict(`${host.name} does not take the command ${kind}. ${insteadOf(kind, header.supports, occupant)}`);
    if ((order.assumes && !sameAssumption(order.assumes, assumes)) || (seat && !holdsSeat(occupant.seats, seat)))
      throw conflict(`Things have changed for ${name} in the meantime, so nothing was sent. Look again.`);

    const findings = tracked
      .filter((finding) => finding.who === characterId && isPresent(finding))
      .map(({ code }) => code);
    const baseline: Baseline = { character: occupant.character, findings };
    const sentAt = new Date();
    await tx.findingRecord.updateMany({ where: { hostId, characterId, endedAt: null }, data: { rescued: true } });
    await tx.hostCommand.create({
      data: {
        id,
        hostId,
        simulated: host.simulated,
        kind,
        characterId,
        vehicleId: seat?.vehicle ?? vehicleOf(occupant),
        seat: seat?.seat,
        assumes: assumes as unknown as Prisma.InputJsonValue,
        baseline: baseline as unknown as Prisma.InputJsonValue,
        reason,
        sentBy: actor.name,
        rule: byRule?.rule.code,
        sentAt,
        expiresAt: new Date(+sentAt + (byRule ? RULE_LIMITS.commandLifetimeMs : COMMAND_LIFETIME_MS)),
      },
    });
    await rememberPlayers(tx, desk.liveHosts, [{ hostId, characterId, simulated: host.simulated, seenAt: sentAt }]);
    characters.add(characterId);
    const task = seat
      ? `free the ${seat.seat.toLowerCase()} seat of ${fleet.vehicle(seat.vehicle).name} from ${name}`
      : `rescue ${name}`;
    return {
      action: seat ? "rescue.free-seat" : "rescue.send",
      subjectId: characterId,
      summary: `Told ${host.name}${host.simulated ? " (simulated)" : ""} to ${task}.`,
      reason,
      before: { ...assumes, findings },
      after: { command: id, rule: byRule?.rule },
    };
  });
  await desk.commands.sync();
  return { ...(await requireRescue(desk.db, id)), joined: change === null };
}
