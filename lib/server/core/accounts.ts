// What both signing in and restoring a backup know about an account.
import type { Tx, WriteTx } from "./database/database";
import type { Account, Prisma, User } from "./database/generated/client";

/** better-auth's name for the account that holds a password. */
export const PASSWORD_PROVIDER = "credential";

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

export async function setTwoStepRequired(tx: WriteTx, requiresTwoStep: boolean): Promise<void> {
  await tx.signInPolicy.upsert({ where: { id: 1 }, create: { requiresTwoStep }, update: { requiresTwoStep } });
}

/** Its hash, if one of these accounts is a password. */
export function passwordOf(accounts: Account[]): string | undefined {
  return accounts.find(({ providerId }) => providerId === PASSWORD_PROVIDER)?.password ?? undefined;
}

export async function setPassword(tx: WriteTx, userId: string, passwordHash: string): Promise<void> {
  await tx.oneTimeLink.deleteMany({ where: { userId } });
  await tx.account.upsert({
    where: { userId_providerId: { userId, providerId: PASSWORD_PROVIDER } },
    create: { userId, accountId: userId, providerId: PASSWORD_PROVIDER, password: passwordHash },
    update: { password: passwordHash },
  });
}
