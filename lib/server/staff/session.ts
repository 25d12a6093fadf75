import { isAPIError } from "better-auth/api";
import { hashPassword, verifyPassword } from "better-auth/crypto";
import type { Me } from "@/lib/api/contract/staff";
import { write } from "@/lib/server/core/changes/write";
import { forbidden, invalid, unauthorized } from "@/lib/server/core/errors";
import { routes, type Context } from "@/lib/server/http/context";
import { SIGNED_OUT } from "@/lib/server/core/live/events";
import { limitAttempts } from "./attempts";
import { setPassword } from "./credentials";
import { isLetIn } from "./identify";

/** A token that could make tokens or set a password could outgrow its own roles. */
export function signedInUserId({ caller }: Context): string {
  if (caller.kind !== "session") throw forbidden("This can be done only while signed in, not with a token.");
  return caller.id!;
}

function passCookies({ responseHeaders }: Context, from: Headers): void {
  for (const cookie of from.getSetCookie()) responseHeaders.append("set-cookie", cookie);
}

export async function signIn(context: Context, email: string, password: string): Promise<Me> {
  const { auth, db } = context.app;
  const { headers, response } = await auth.api
    .signInEmail({ body: { email, password }, returnHeaders: true })
    .catch((error: unknown) => {
      throw isAPIError(error) && error.statusCode < 500 ? unauthorized("That email and password do not match.") : error;
    });
  const user = await db.user.findUniqueOrThrow({ where: { id: response.user.id } });
  if (!isLetIn(user)) {
    await db.session.deleteMany({ where: { userId: user.id } });
    throw forbidden("This account is disabled. An admin can enable it.");
  }
  passCookies(context, headers);
  return user;
}

export const session = routes.session.router({
  get: routes.session.get.handler(async ({ context: { app, caller } }) => {
    const user = caller.id ? await app.db.user.findUnique({ where: { id: caller.id } }) : null;
    return { id: user?.id ?? "", name: user?.name ?? caller.name, email: user?.email ?? "", roles: [...caller.roles] };
  }),

  signIn: routes.session.signIn.handler(({ input: { email, password }, context }) =>
    limitAttempts(context, email, () => signIn(context, email, password)),
  ),

  signOut: routes.session.signOut.handler(async ({ context }) => {
    const { headers } = await context.app.auth.api.signOut({ headers: context.headers, returnHeaders: true });
    passCookies(context, headers);
    context.app.bus.publish(SIGNED_OUT);
    return {};
  }),

  changePassword: routes.session.changePassword.handler(async ({ input, context }) => {
    const userId = signedInUserId(context);
    const { db, auth } = context.app;
    await limitAttempts(context, userId, async () => {
      const account = await db.account.findFirstOrThrow({ where: { userId } });
      const matches = await verifyPassword({ hash: account.password!, password: input.currentPassword });
      if (!matches) throw invalid({ currentPassword: "That is not your present password." });
    });
    const passwordHash = await hashPassword(input.password);
    const own = await auth.api.getSession({ headers: context.headers });
    return write(context, async ({ tx }) => {
      await setPassword(tx, userId, passwordHash);
      await tx.session.deleteMany({ where: { userId, id: { not: own?.session.id } } });
      return {
        action: "staff.change-password",
        subjectId: userId,
        summary: `${context.caller.name} changed their password.`,
      };
    });
  }),
});
