import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { User } from "@/lib/server/core/database/generated/client";
import { addDemo } from "@/lib/server/demo/add";
import { conflict, forbidden, notFound } from "@/lib/server/core/errors";
import { routes } from "@/lib/server/http/context";
import { endLockout } from "./attempts";
import { createLink, liveLink, setPassword, undoRemoval, WORKING_ADMINS } from "./credentials";
import { isLetIn } from "./identify";
import { signIn } from "./session";

async function needsFirstAdmin(tx: Tx): Promise<boolean> {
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

async function invitedUser(tx: Tx, token: string): Promise<User> {
  const link = await tx.oneTimeLink.findUnique({ where: liveLink(token), include: { user: true } });
  if (!link?.user || !isLetIn(link.user))
    throw notFound("This link has been used or has expired. Ask an admin for a new one.");
  return link.user;
}

// Each link is checked before the costly password hash, and again inside the write that uses it up.

export const setup = routes.setup.router({
  status: routes.setup.status.handler(async ({ context }) => ({ needed: await needsFirstAdmin(context.app.db) })),

  complete: routes.setup.complete.handler(async ({ input: { token, name, email, password, demo }, context }) => {
    const { app } = context;
    await checkSetupLink(app.db, token);
    const passwordHash = await hashPassword(password);
    const id = (await app.db.user.findUnique({ where: { email } }))?.id ?? randomUUID();
    const writer = { ...context, caller: { id, name } };
    await write(writer, async ({ tx }) => {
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
    endLockout(app, { id, email });
    if (demo) await addDemo(writer);
    return signIn(context, email, password);
  }),
});

export const invitations = routes.invitations.router({
  read: routes.invitations.read.handler(({ input, context }) => invitedUser(context.app.db, input.token)),

  accept: routes.invitations.accept.handler(async ({ input: { token, password }, context }) => {
    const { app } = context;
    const user = await invitedUser(app.db, token);
    const passwordHash = await hashPassword(password);
    await write({ ...context, caller: user }, async ({ tx }) => {
      await invitedUser(tx, token);
      await setPassword(tx, user.id, passwordHash);
      await tx.session.deleteMany({ where: { userId: user.id } });
      return { action: "staff.accept", subjectId: user.id, summary: `${user.name} chose a password.` };
    });
    endLockout(app, user);
    return signIn(context, user.email, password);
  }),
});
