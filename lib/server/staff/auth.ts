import type { Auth as BetterAuth, BetterAuthOptions } from "better-auth";
import { betterAuth } from "better-auth/minimal";
import { prismaAdapter } from "better-auth/adapters/prisma";
import type { Db } from "@/lib/server/core/database/database";
import { newSecret } from "@/lib/server/core/secrets";
import type { Settings } from "@/lib/server/core/settings";

export type Auth = BetterAuth<BetterAuthOptions>;

const SESSION_DAYS = 30;

/** Passwords, sessions and cookies. Its own routes are never mounted: the API's `/session` calls it. */
export async function createAuth(db: Db, { publicUrl }: Settings): Promise<Auth> {
  await db.signingSecret.createMany({ data: { value: newSecret() }, skipDuplicates: true });
  const { value: secret } = await db.signingSecret.findFirstOrThrow();
  return betterAuth<BetterAuthOptions>({
    secret,
    baseURL: publicUrl ?? "http://localhost",
    database: prismaAdapter(db, { provider: "postgresql" }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    // A page rendered on the server could renew the row but not the cookie.
    session: { expiresIn: SESSION_DAYS * 86_400, disableSessionRefresh: true },
    user: {
      additionalFields: {
        roles: { type: "string[]", input: false },
        disabledAt: { type: "date", required: false, input: false },
        removedAt: { type: "date", required: false, input: false },
      },
    },
    advanced: { cookiePrefix: "motorpool", useSecureCookies: publicUrl?.startsWith("https:") ?? false },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
}
