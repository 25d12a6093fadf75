import type { OneTimeLink } from "@/lib/api/contract/staff";
import type { Tx, WriteTx } from "@/lib/server/core/database/database";
import type { Prisma } from "@/lib/server/core/database/generated/client";
import { hashSecret, newSecret } from "@/lib/server/core/secrets";

const LINK_DAYS = 7;

/** With no user, the link makes the first admin. */
export async function createLink(tx: Tx, userId: string | null): Promise<OneTimeLink> {
  const token = newSecret();
  const expiresAt = new Date(Date.now() + LINK_DAYS * 86_400_000);
  await tx.oneTimeLink.create({ data: { hash: hashSecret(token), userId, expiresAt } });
  return { path: `/${userId ? "invite" : "setup"}?token=${token}`, expiresAt: expiresAt.toISOString() };
}

export function liveLink(token: string): Prisma.OneTimeLinkWhereUniqueInput {
  return { hash: hashSecret(token), expiresAt: { gt: new Date() } };
}

/** Ends sessions, tokens and links, and leaves the password and linked accounts. */
export async function endAccess(tx: WriteTx, userId: string): Promise<void> {
  const where = { userId };
  await tx.session.deleteMany({ where });
  await tx.apiToken.deleteMany({ where });
  await tx.oneTimeLink.deleteMany({ where });
}

/** Ends every way in. The second step stays, to guard the next. */
export async function clearCredentials(tx: WriteTx, userId: string): Promise<void> {
  await tx.account.deleteMany({ where: { userId } });
  await endAccess(tx, userId);
}

/** Someone who was removed comes back without tokens, which stored data may still hold. */
export async function undoRemoval(tx: WriteTx, where: { id: string } | { email: string }): Promise<void> {
  const user = await tx.user.findUnique({ where });
  if (!user?.removedAt) return;
  await endAccess(tx, user.id);
  await tx.user.update({ where, data: { removedAt: null } });
}
