import type { Outputs, ParsedInputs } from "@/lib/api/contract";
import { PROVIDER_NAMES, PROVIDERS, type ProviderId } from "@/lib/api/providers";
import type { CallingWriter } from "@/lib/server/core/caller";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { User } from "@/lib/server/core/database/generated/client";
import { forbidden, notFound, type ApiError } from "@/lib/server/core/errors";
import { newSecret } from "@/lib/server/core/secrets";
import type { Settings } from "@/lib/server/core/settings";
import type { Store } from "@/lib/server/core/store";
import { signedInUserId } from "@/lib/server/staff/identify";
import { invitedUser, redeemLink } from "@/lib/server/staff/invitations";
import { SignInLimiter } from "@/lib/server/staff/sign-in-limiter";
import { checkIsLetIn, type Client, type Sessions } from "@/lib/server/staff/sessions";
import { hasTwoStep } from "@/lib/server/staff/two-step/check";
import { ATTEMPT_MINUTES, AttemptCookie, type Attempt } from "./attempt-cookie";
import { discordProvider } from "./discord";
import { isFirstUse } from "./first-use";
import { holderOf, linkAccount } from "./linked-accounts";
import type { Identity, Provider } from "./provider";
import { steamProvider } from "./steam";

type Departure = Outputs["providers"]["begin"];
type Outcome = Outputs["providers"]["finish"]["outcome"];

function notBegunHere(): ApiError {
  return forbidden(
    `This has been used, was begun in another browser, or took over ${ATTEMPT_MINUTES} minutes. Start again.`,
  );
}

/** Signing in, accepting an invitation and linking, by way of Discord or Steam. */
export class Providers {
  readonly enabled: ProviderId[];
  private readonly providers: Record<ProviderId, Provider | undefined>;
  private readonly cookie: AttemptCookie;
  private readonly limiter: SignInLimiter;

  constructor(
    private readonly store: Store,
    private readonly sessions: Sessions,
    { publicUrl, discord, steam }: Settings,
  ) {
    // Never a request's Host, by which another site could have its own visitors' answers accepted here.
    const returnUrl = (provider: ProviderId): string => `${publicUrl}/sign-in/${provider}`;
    this.providers = {
      discord: discord && discordProvider(discord, returnUrl("discord")),
      steam: steam ? steamProvider(store.db, returnUrl("steam")) : undefined,
    };
    this.enabled = PROVIDERS.filter((provider) => this.providers[provider]);
    this.cookie = new AttemptCookie(store.db, publicUrl?.startsWith("https:") ?? false);
    this.limiter = new SignInLimiter(store.bus);
  }

  async beginSignIn(client: Client, provider: ProviderId, invitation?: string): Promise<Departure> {
    if (invitation !== undefined) await invitedUser(this.store.db, invitation);
    return this.begin(client, { provider, invitation });
  }

  beginLink(client: Client & CallingWriter, provider: ProviderId): Promise<Departure> {
    signedInUserId(client.caller);
    return this.begin(client, { provider, sessionId: client.caller.sessionId });
  }

  async finish(client: Client, { provider, query, code }: ParsedInputs["providers"]["finish"]): Promise<Outcome> {
    const service = this.get(provider);
    const answer = new URLSearchParams(query);
    const attempt = await this.cookie.read(client);
    if (attempt?.provider !== provider || attempt.state !== answer.get("state")) throw notBegunHere();
    const identity =
      attempt.identity ??
      (await this.limiter.attempt(client.address, provider, () => service.verify(answer, attempt.state)));

    if (attempt.sessionId) {
      await this.useUp(client, attempt);
      await this.link(attempt.sessionId, identity);
      return "linked";
    }

    const { invitation } = attempt;
    const user = invitation ? await invitedUser(this.store.db, invitation) : await this.signingIn(identity);
    if (code === undefined && (await hasTwoStep(this.store.db, user.id))) {
      await this.cookie.save(client, { ...attempt, identity });
      return "code-required";
    }
    await this.sessions.letIn(client, user, code, async () => {
      await this.useUp(client, attempt);
      if (invitation) await redeemLink(this.writerFor(user), invitation, (tx) => linkAccount(tx, user, identity));
    });
    return "signed-in";
  }

  private get(provider: ProviderId): Provider {
    const found = this.providers[provider];
    if (!found) throw notFound(`Signing in with ${PROVIDER_NAMES[provider]} is not turned on here.`);
    return found;
  }

  private async begin(client: Client, purpose: Omit<Attempt, "state" | "expiresAt">): Promise<Departure> {
    const state = newSecret();
    const url = await this.get(purpose.provider).signInUrl(state);
    await this.cookie.save(client, { ...purpose, state, expiresAt: Date.now() + ATTEMPT_MINUTES * 60_000 });
    return { url: url.href };
  }

  private async useUp(client: Client, { state, expiresAt }: Attempt): Promise<void> {
    if (!(await isFirstUse(this.store.db, `attempt ${state}`, new Date(expiresAt)))) throw notBegunHere();
    this.cookie.clear(client);
  }

  private async signingIn(identity: Identity): Promise<User> {
    const user = await holderOf(this.store.db, identity);
    if (!user)
      throw forbidden(
        `No member of staff has linked the ${PROVIDER_NAMES[identity.providerId]} account ${identity.label}. ` +
          "Sign in another way and link it on your account page, or ask an admin for an invitation.",
      );
    checkIsLetIn(user);
    return user;
  }

  private async link(sessionId: string, identity: Identity): Promise<void> {
    const where = { sessions: { some: { id: sessionId } } };
    const signedOut = forbidden("You were signed out meanwhile, so nothing was linked.");
    const user = await this.store.db.user.findFirst({ where });
    if (!user) throw signedOut;
    await write(this.writerFor(user), async ({ tx }) => {
      if ((await tx.user.count({ where })) === 0) throw signedOut;
      return linkAccount(tx, user, identity);
    });
  }

  /** Without the request's idempotency key, whose stored answer would hand the session to any browser that repeats it. */
  private writerFor(caller: User): Writer {
    return { store: this.store, caller };
  }
}
