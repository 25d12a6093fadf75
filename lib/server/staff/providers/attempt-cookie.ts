import { parseCookies } from "better-auth/cookies";
import { symmetricDecodeJWT, symmetricEncodeJWT } from "better-auth/crypto";
import type { ProviderId } from "@/lib/api/providers";
import type { Tx } from "@/lib/server/core/database/database";
import type { Client } from "@/lib/server/staff/sessions";
import type { Identity } from "./provider";

export const ATTEMPT_MINUTES = 15;

/** One trip to a provider and back. With neither a session nor an invitation, it is to sign in. */
export interface Attempt {
  provider: ProviderId;
  state: string;
  expiresAt: number;
  /** The session that is linking an account. */
  sessionId?: string;
  /** The token of the link that is being accepted. */
  invitation?: string;
  /** Kept while a code is awaited, since a provider's answer can be verified only once. */
  identity?: Identity;
}

/** Keeps an attempt, encrypted, in the browser that began it. No other can finish it, and strangers fill no table. */
export class AttemptCookie {
  private readonly name: string;

  constructor(
    private readonly db: Tx,
    private readonly isSecure: boolean,
  ) {
    // The prefix keeps a sibling subdomain from planting an attempt of its own.
    this.name = `${isSecure ? "__Host-" : ""}motorpool.attempt`;
  }

  async read({ headers }: Client): Promise<Attempt | null> {
    const value = parseCookies(headers.get("cookie") ?? "").get(this.name) ?? "";
    const attempt = await symmetricDecodeJWT<Attempt>(value, ...(await this.keys()));
    return attempt && attempt.expiresAt > Date.now() ? attempt : null;
  }

  async save(client: Client, attempt: Attempt): Promise<void> {
    const seconds = ATTEMPT_MINUTES * 60;
    this.set(client, await symmetricEncodeJWT(attempt, ...(await this.keys()), seconds), seconds);
  }

  clear(client: Client): void {
    this.set(client, "", 0);
  }

  private set({ responseHeaders }: Client, value: string, seconds: number): void {
    const attributes = `Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${this.isSecure ? "; Secure" : ""}`;
    responseHeaders.append("set-cookie", `${this.name}=${value}; ${attributes}`);
  }

  /** A restore forgets which attempts were used, so none outlives its epoch. */
  private async keys(): Promise<[secret: string, salt: string]> {
    const { value } = await this.db.signingSecret.findFirstOrThrow();
    const { epoch } = await this.db.changeCounter.findFirstOrThrow();
    return [value, `attempt ${epoch}`];
  }
}
