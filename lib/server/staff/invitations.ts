import { hashPassword } from "better-auth/crypto";
import { isLetIn, setPassword } from "@/lib/server/core/accounts";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { User } from "@/lib/server/core/database/generated/client";
import { notFound } from "@/lib/server/core/errors";
import { liveLink } from "./credentials";
import { endLockout } from "./password-limiter";

export async function invitedUser(tx: Tx, token: string): Promise<User> {
  const link = await tx.oneTimeLink.findUnique({ where: liveLink(token), include: { user: true } });
  if (!link?.user || !isLetIn(link.user))
    throw notFound("This link has been used or has expired. Ask an admin for a new one.");
  return link.user;
}

export async function acceptInvitation(writer: Writer, token: string, password: string): Promise<User> {
  // Checked before the costly password hash, and again in the write that uses the link up.
  const user = await invitedUser(writer.store.db, token);
  const passwordHash = await hashPassword(password);
  await write({ ...writer, caller: user }, async ({ tx }) => {
    await invitedUser(tx, token);
    await setPassword(tx, user.id, passwordHash);
    await tx.session.deleteMany({ where: { userId: user.id } });
    return { action: "staff.accept", subjectId: user.id, summary: `${user.name} chose a password.` };
  });
  endLockout(writer.store.bus, user);
  return user;
}
