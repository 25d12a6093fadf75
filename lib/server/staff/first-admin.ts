import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { setPassword, WORKING_ADMINS } from "@/lib/server/core/accounts";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { User } from "@/lib/server/core/database/generated/client";
import { conflict, forbidden } from "@/lib/server/core/errors";
import { createLink, liveLink, undoRemoval } from "./credentials";
import { endLockout } from "./sign-in-limiter";
import { resetTwoStep } from "./two-step/admin";

export async function needsFirstAdmin(tx: Tx): Promise<boolean> {
  return (await tx.user.count({ where: WORKING_ADMINS })) === 0;
}

/** The path for the terminal to print, while nobody can sign in as an admin. */
export async function firstAdminPath(tx: Tx): Promise<string | null> {
  return (await needsFirstAdmin(tx)) ? (await createLink(tx, null)).path : null;
}

async function checkSetupLink(tx: Tx, token: string): Promise<void> {
  if (!(await needsFirstAdmin(tx))) throw conflict("The first admin has been made already. Sign in instead.");
  const link = await tx.oneTimeLink.findUnique({ where: liveLink(token) });
  if (!link || link.userId)
    throw forbidden("This link is not valid. Use the one that the terminal printed when Motorpool started.");
}

interface FirstAdmin {
  token: string;
  name: string;
  email: string;
  password: string;
}

export async function createFirstAdmin(writer: Writer, { token, name, email, password }: FirstAdmin): Promise<User> {
  const { db, bus } = writer.store;
  // Checked before the costly password hash, and again in the write that uses the link up.
  await checkSetupLink(db, token);
  const passwordHash = await hashPassword(password);
  const id = (await db.user.findUnique({ where: { email } }))?.id ?? randomUUID();
  await write({ ...writer, caller: { id, name } }, async ({ tx }) => {
    await checkSetupLink(tx, token);
    await tx.oneTimeLink.deleteMany({ where: { userId: null } });
    const admin = { name, email, roles: ["admin" as const] };
    await undoRemoval(tx, { id });
    await tx.user.upsert({
      where: { id },
      create: { id, ...admin },
      update: { ...admin, disabledAt: null },
    });
    await setPassword(tx, id, passwordHash);
    return { action: "staff.first-admin", subjectId: id, summary: `${name} became the first admin.`, after: admin };
  });
  endLockout(bus, { id, email });
  // Like `user add`, the link is proof of being at the server.
  await resetTwoStep({ store: writer.store, caller: { id: null, name: "Set-up link" } }, id);
  return db.user.findUniqueOrThrow({ where: { id } });
}
