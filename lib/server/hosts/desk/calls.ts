// What staff do with players' calls for help.
import type { Receipt } from "@/lib/api/contract/base";
import type { Call } from "@/lib/api/contract/calls";
import type { CallStatus } from "@/lib/protocol/calls";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Prisma } from "@/lib/server/core/database/generated/client";
import { notFound } from "@/lib/server/core/errors";
import type { Store } from "@/lib/server/core/store";
import type { Desk } from "./desk";
import { CALLS_CHANGED } from "./open-calls";

/** Newest first. */
export async function readCalls(tx: Tx, where: Prisma.HelpCallWhereInput, take: number): Promise<Call[]> {
  const rows = await tx.helpCall.findMany({ where, take, orderBy: { calledAt: "desc" }, include: { host: true } });
  return rows.map(({ id, host, simulated, characterId, text, status, calledAt, endedAt, closedBy }) => ({
    id,
    host: { id: host.id, name: host.name, simulated },
    characterId,
    text,
    status: status as CallStatus,
    calledAt: calledAt.toISOString(),
    endedAt: endedAt?.toISOString() ?? null,
    closedBy,
  }));
}

async function requireCall(tx: Tx, id: string): Promise<Call> {
  const [call] = await readCalls(tx, { id }, 1);
  if (!call) throw notFound(`No call for help has the id “${id}”.`);
  return call;
}

/** Call it only once staff have had these calls put before them: the players are told so. */
export async function noteStaffTold({ db, bus }: Store, where: Prisma.HelpCallWhereInput): Promise<void> {
  const { count } = await db.helpCall.updateMany({
    where: { ...where, endedAt: null, status: "received" satisfies CallStatus },
    data: { status: "staff-told" satisfies CallStatus },
  });
  if (count > 0) bus.publish(CALLS_CHANGED);
}

export async function seeCall(store: Store, id: string): Promise<Call> {
  await noteStaffTold(store, { id });
  return requireCall(store.db, id);
}

export async function closeCall(
  writer: Writer,
  desk: Desk,
  { id, reason }: { id: string; reason?: string },
): Promise<Receipt> {
  const { host, characterId } = await requireCall(desk.db, id);
  await desk.fleet.characters.fetch([characterId]);
  const reported = desk.liveHosts.get(host.id)?.occupants.get(characterId)?.character.name;
  const { name } = desk.fleet.character(characterId, reported);

  const receipt = await write(writer, async ({ tx, at, actor, characters }) => {
    const { count } = await tx.helpCall.updateMany({
      where: { id, endedAt: null },
      data: { status: "closed" satisfies CallStatus, endedAt: at, closedBy: actor.name },
    });
    if (count === 0) return { unchanged: "That call has ended already." };
    characters.add(characterId);
    // The player's words stay out of the audit log, which would keep them for ever.
    const summary = `Closed ${name}'s call for help on ${host.name}${host.simulated ? " (simulated)" : ""}.`;
    return { action: "call.close", subjectId: characterId, summary, reason, after: { call: id } };
  });
  await desk.calls.sync();
  return receipt;
}
