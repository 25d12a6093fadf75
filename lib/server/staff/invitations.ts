import { hashPassword } from "better-auth/crypto";
import { isLetIn, setPassword } from "@/lib/server/core/accounts";
import { write, type Entry, type Writer } from "@/lib/server/core/changes/write";
import type { Tx, WriteTx } from "@/lib/server/core/database/database";
import type { User } from "@/lib/server/core/database/generated/client";
import { notFound } from "@/lib/server/core/errors";
import { liveLink } from "./credentials";
import { endLockout } from "./sign-in-limiter";

export async function invitedUser(tx: Tx, token: string): Promise<User> {
  const link = await tx.oneTimeLink.findUnique({ where: liveLink(token), include: { user: true } });
  if (!link?.user || !isLetIn(link.user))
    throw notFound("This link has been used or has expired. Ask an admin for a new one.");
  return link.user;
}

/** Uses a link up, for the way in that `addWayIn` adds. */
export async function redeemLink(
  writer: Writer,
  token: string,
  addWayIn: (tx: WriteTx, user: User) => Promise<Omit<Entry, "action">>,
): Promise<void> {
  let user!: User;
  await write(writer, async ({ tx }) => {
    user = await invitedUser(tx, token);
    await tx.oneTimeLink.deleteMany({ where: { userId: user.id } });
    await tx.session.deleteMany({ where: { userId: user.id } });
    return { ...(await addWayIn(tx, user)), action: "staff.accept" };
  });
  endLockout(writer.store.bus, user);
}

export async function choosePassword(writer: Writer, token: string, password: string): Promise<void> {
  const passwordHash = await hashPassword(password);
  await redeemLink(writer, token, async (tx, { id, name }) => {
    await setPassword(tx, id, passwordHash);
    return { subjectId: id, summary: `${name} chose a password.` };
  });
}
