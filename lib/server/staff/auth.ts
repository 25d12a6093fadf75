import type { Auth as BetterAuth, BetterAuthOptions } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import { prismaAdapter } from "better-auth/adapters/prisma";
import * as z from "zod";
import type { Db } from "@/lib/server/core/database/database";
import { newSecret } from "@/lib/server/core/secrets";
import type { Settings } from "@/lib/server/core/settings";

const SESSION_DAYS = 30;

/** A session for someone whom `Sessions.letIn` has checked. better-auth's own second step would guard only passwords. */
const startSession = createAuthEndpoint.serverOnly(
  { method: "POST", body: z.object({ userId: z.string(), ipAddress: z.string(), userAgent: z.string() }) },
  async (call) => {
    const { userId, ...client } = call.body;
    const { internalAdapter } = call.context;
    const session = await internalAdapter.createSession(userId, false, client);
    await setSessionCookie(call, { session, user: (await internalAdapter.findUserById(userId))! });
  },
);
const plugin = { id: "motorpool", endpoints: { startSession } };

type Options = BetterAuthOptions & { plugins: [typeof plugin] };
export type Auth = BetterAuth<Options>;

/** Sessions and their cookies. Its own routes are never mounted: the API's `/session` calls it. */
export async function createAuth(db: Db, { publicUrl }: Settings): Promise<Auth> {
  await db.signingSecret.createMany({ data: { value: newSecret() }, skipDuplicates: true });
  const { value: secret } = await db.signingSecret.findFirstOrThrow();
  return betterAuth<Options>({
    secret,
    baseURL: publicUrl ?? "http://localhost",
    database: prismaAdapter(db, { provider: "postgresql" }),
    plugins: [plugin],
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
