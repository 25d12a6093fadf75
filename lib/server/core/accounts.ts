// What both signing in and restoring a backup know about an account.
import type { Tx, WriteTx } from "./database/database";
import type { Prisma, User } from "./database/generated/client";

/** Admins who can sign in. */
export const WORKING_ADMINS = {
  roles: { hasSome: ["admin"] },
  disabledAt: null,
  removedAt: null,
  accounts: { some: {} },
} satisfies Prisma.UserWhereInput;

export function isLetIn(user: Pick<User, "disabledAt" | "removedAt">): boolean {
  return !user.disabledAt && !user.removedAt;
}

export async function isTwoStepRequired(tx: Tx): Promise<boolean> {
  return (await tx.signInPolicy.findFirst())?.requiresTwoStep ?? false;
}

export async function setPassword(tx: WriteTx, userId: string, passwordHash: string): Promise<void> {
  await tx.oneTimeLink.deleteMany({ where: { userId } });
  await tx.account.upsert({
    where: { userId_providerId: { userId, providerId: "credential" } },
    create: { userId, accountId: userId, providerId: "credential", password: passwordHash },
    update: { password: passwordHash },
  });
}
