import { hashPassword, verifyPassword } from "better-auth/crypto";
import type { Outputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { Me } from "@/lib/api/contract/staff";
import { isLetIn, passwordOf, setPassword } from "@/lib/server/core/accounts";
import type { Caller, CallingWriter } from "@/lib/server/core/caller";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { User } from "@/lib/server/core/database/generated/client";
import { forbidden, invalid, unauthorized } from "@/lib/server/core/errors";
import { SIGNED_OUT } from "@/lib/server/core/live/events";
import type { Store } from "@/lib/server/core/store";
import type { Auth } from "./auth";
import { signedInUserId } from "./identify";
import { SignInLimiter } from "./sign-in-limiter";
import { passSecondStep } from "./two-step/check";

/** The parts of a request that a session needs. */
export interface Client {
  address: string;
  headers: Headers;
  /** Where cookies are set. */
  responseHeaders: Headers;
}

interface Credentials {
  email: string;
  password: string;
  code?: string;
}

const MAX_USER_AGENT_LENGTH = 500;

export function checkIsLetIn(user: User): void {
  if (!isLetIn(user)) throw forbidden("This account is disabled. An admin can enable it.");
}

export async function readMe(tx: Tx, caller: Caller): Promise<Outputs["session"]["get"]> {
  const user = caller.id ? await tx.user.findUnique({ where: { id: caller.id } }) : null;
  return {
    id: user?.id ?? "",
    name: user?.name ?? caller.name,
    email: user?.email ?? "",
    roles: [...caller.roles],
    mustSetUpTwoStep: caller.mustSetUpTwoStep ?? false,
  };
}

/** It takes as long without a hash, so that timing does not tell who has an account. */
async function matches(password: string, hash: string | undefined): Promise<boolean> {
  return hash ? verifyPassword({ hash, password }) : hashPassword(password).then(() => false);
}

function passCookies({ responseHeaders }: Client, from: Headers): void {
  for (const cookie of from.getSetCookie()) responseHeaders.append("set-cookie", cookie);
}

export class Sessions {
  private readonly limiter: SignInLimiter;

  constructor(
    private readonly store: Store,
    private readonly auth: Auth,
  ) {
    this.limiter = new SignInLimiter(store.bus);
  }

  async signIn(client: Client, { email, password, code }: Credentials): Promise<Me> {
    const user = await this.limiter.attempt(client.address, email, async () => {
      const found = await this.store.db.user.findUnique({ where: { email }, include: { accounts: true } });
      if (await matches(password, passwordOf(found?.accounts ?? []))) return found!;
      throw unauthorized("That email and password do not match.");
    });
    return this.letIn(client, user, code);
  }

  /**
   * The only place where a session starts, so that no way in can miss the second step. The caller has checked the first.
   * What a way in changes, such as a link's password, goes in `onPassed`.
   */
  async letIn(client: Client, user: User, code?: string, onPassed?: () => Promise<void>): Promise<Me> {
    checkIsLetIn(user);
    await passSecondStep(this.store, user, code);
    await onPassed?.();
    const userAgent = client.headers.get("user-agent")?.slice(0, MAX_USER_AGENT_LENGTH) ?? "";
    const body = { userId: user.id, ipAddress: client.address, userAgent };
    passCookies(client, (await this.auth.api.startSession({ body, returnHeaders: true })).headers);
    return { id: user.id, name: user.name, email: user.email, roles: user.roles };
  }

  async signOut(client: Client): Promise<void> {
    const { headers } = await this.auth.api.signOut({ headers: client.headers, returnHeaders: true });
    passCookies(client, headers);
    this.store.bus.publish(SIGNED_OUT);
  }

  /** Ends the caller's other sessions. Someone who has only a linked account has no present password to give. */
  async changePassword(
    client: Client & CallingWriter,
    currentPassword: string | undefined,
    password: string,
  ): Promise<Receipt> {
    const userId = signedInUserId(client.caller);
    const present = passwordOf(await this.store.db.account.findMany({ where: { userId } }));
    await this.limiter.attempt(client.address, userId, async () => {
      if (present && !(await matches(currentPassword ?? "", present)))
        throw invalid({ currentPassword: "That is not your present password." });
    });
    const passwordHash = await hashPassword(password);
    return write(client, async ({ tx, actor }) => {
      await setPassword(tx, userId, passwordHash);
      await tx.session.deleteMany({ where: { userId, id: { not: client.caller.sessionId } } });
      return {
        action: "staff.change-password",
        subjectId: userId,
        summary: `${actor.name} ${present ? "changed their" : "chose a"} password.`,
      };
    });
  }
}
