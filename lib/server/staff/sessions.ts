import { isAPIError } from "better-auth/api";
import { hashPassword, verifyPassword } from "better-auth/crypto";
import type { Receipt } from "@/lib/api/contract/base";
import type { Me } from "@/lib/api/contract/staff";
import { isLetIn, setPassword } from "@/lib/server/core/accounts";
import type { Caller, CallingWriter } from "@/lib/server/core/caller";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { forbidden, invalid, unauthorized } from "@/lib/server/core/errors";
import { SIGNED_OUT } from "@/lib/server/core/live/events";
import type { Store } from "@/lib/server/core/store";
import type { Auth } from "./auth";
import { PasswordLimiter } from "./password-limiter";

/** The parts of a request that a session needs. */
interface Client {
  address: string;
  headers: Headers;
  /** Where cookies are set. */
  responseHeaders: Headers;
}

interface Credentials {
  email: string;
  password: string;
}

/** A token that could make tokens or set a password could outgrow its own roles. */
export function signedInUserId(caller: Caller): string {
  if (caller.kind !== "session") throw forbidden("This can be done only while signed in, not with a token.");
  return caller.id!;
}

export async function readMe(tx: Tx, caller: Caller): Promise<Me> {
  const user = caller.id ? await tx.user.findUnique({ where: { id: caller.id } }) : null;
  return { id: user?.id ?? "", name: user?.name ?? caller.name, email: user?.email ?? "", roles: [...caller.roles] };
}

function passCookies({ responseHeaders }: Client, from: Headers): void {
  for (const cookie of from.getSetCookie()) responseHeaders.append("set-cookie", cookie);
}

export class Sessions {
  private readonly limiter: PasswordLimiter;

  constructor(
    private readonly store: Store,
    private readonly auth: Auth,
  ) {
    this.limiter = new PasswordLimiter(store.bus);
  }

  signIn(client: Client, credentials: Credentials): Promise<Me> {
    return this.limiter.attempt(client.address, credentials.email, () => this.start(client, credentials));
  }

  /** Signs in with no limit on tries, so it is only for a password that the client has just set. */
  async start(client: Client, { email, password }: Credentials): Promise<Me> {
    const { db } = this.store;
    const { headers, response } = await this.auth.api
      .signInEmail({ body: { email, password }, returnHeaders: true })
      .catch((error: unknown) => {
        throw isAPIError(error) && error.statusCode < 500
          ? unauthorized("That email and password do not match.")
          : error;
      });
    const user = await db.user.findUniqueOrThrow({ where: { id: response.user.id } });
    if (!isLetIn(user)) {
      await db.session.deleteMany({ where: { userId: user.id } });
      throw forbidden("This account is disabled. An admin can enable it.");
    }
    passCookies(client, headers);
    return user;
  }

  async signOut(client: Client): Promise<void> {
    const { headers } = await this.auth.api.signOut({ headers: client.headers, returnHeaders: true });
    passCookies(client, headers);
    this.store.bus.publish(SIGNED_OUT);
  }

  /** Ends the caller's other sessions. */
  async changePassword(client: Client & CallingWriter, currentPassword: string, password: string): Promise<Receipt> {
    const userId = signedInUserId(client.caller);
    await this.limiter.attempt(client.address, userId, async () => {
      const account = await this.store.db.account.findFirstOrThrow({ where: { userId } });
      const matches = await verifyPassword({ hash: account.password!, password: currentPassword });
      if (!matches) throw invalid({ currentPassword: "That is not your present password." });
    });
    const passwordHash = await hashPassword(password);
    const own = await this.auth.api.getSession({ headers: client.headers });
    return write(client, async ({ tx, actor }) => {
      await setPassword(tx, userId, passwordHash);
      await tx.session.deleteMany({ where: { userId, id: { not: own?.session.id } } });
      return { action: "staff.change-password", subjectId: userId, summary: `${actor.name} changed their password.` };
    });
  }
}
