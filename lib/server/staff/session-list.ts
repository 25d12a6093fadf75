import Bowser from "bowser";
import type { OwnSession } from "@/lib/api/contract/account";
import type { Receipt } from "@/lib/api/contract/base";
import type { Caller, CallingWriter } from "@/lib/server/core/caller";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Prisma } from "@/lib/server/core/database/generated/client";
import { conflict } from "@/lib/server/core/errors";
import { counted } from "@/lib/server/fleet/wording";
import { signedInUserId } from "./identify";

function openSessionsOf(caller: Caller): Prisma.SessionWhereInput {
  return { userId: signedInUserId(caller), expiresAt: { gt: new Date() } };
}

function browserOf(userAgent: string | null): string | null {
  if (!userAgent) return null;
  const { browser, os } = Bowser.parse(userAgent);
  return [browser.name, os.name].filter(Boolean).join(" on ") || null;
}

/** The caller's own comes first. */
export async function listSessions(tx: Tx, caller: Caller): Promise<{ items: OwnSession[] }> {
  const rows = await tx.session.findMany({ where: openSessionsOf(caller), orderBy: { updatedAt: "desc" } });
  const items = rows.map(({ id, userAgent, ipAddress, createdAt, updatedAt }) => ({
    id,
    current: id === caller.sessionId,
    browser: browserOf(userAgent),
    address: ipAddress || null,
    createdAt: createdAt.toISOString(),
    lastUsedAt: updatedAt.toISOString(),
  }));
  return { items: items.sort((a, b) => Number(b.current) - Number(a.current)) };
}

/** Ends one of the caller's other sessions or, without an id, all of them. */
export function endSessions(writer: CallingWriter, id?: string): Promise<Receipt> {
  const { caller } = writer;
  const where = { ...openSessionsOf(caller), id: id ?? { not: caller.sessionId } };
  if (id === caller.sessionId) throw conflict("That is this session. Sign out to end it.");
  return write(writer, async ({ tx }) => {
    const { count } = await tx.session.deleteMany({ where });
    if (count === 0) return { unchanged: id ? "That session has ended already." : "You have no other session." };
    const summary = `${caller.name} ended ${counted(count, "session")}.`;
    return { action: "staff.end-sessions", subjectId: caller.id!, summary };
  });
}
