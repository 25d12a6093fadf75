import { setTimeout } from "node:timers/promises";
import { discord } from "better-auth/social-providers";
import { cancelled, PROVIDER_TIMEOUT_MS, refused, unreachable, type Identity, type Provider } from "./provider";

/** OAuth 2. It asks for no email address, and keeps no token of Discord's. */
export function discordProvider(client: { clientId: string; clientSecret: string }, redirectURI: string): Provider {
  // Discord's consent page is where someone sees which of their accounts is in use, and can switch.
  const oauth = discord({ ...client, disableDefaultScope: true, scope: ["identify"], prompt: "consent" });

  async function identify(code: string): Promise<Identity> {
    const tokens = await oauth
      .validateAuthorizationCode({ code, redirectURI })
      .catch(({ error }: { error?: string }) => {
        if (error === "invalid_client")
          throw refused("discord", "it does not accept this server’s client id and secret");
        throw error ? refused("discord", "its code is wrong or has been used") : unreachable("discord");
      });
    const profile = (await oauth.getUserInfo(tokens).catch(() => null))?.data;
    if (!profile?.id) throw unreachable("discord");
    return { providerId: "discord", accountId: profile.id, label: profile.username };
  }

  // The library takes no signal to give up by.
  async function giveUp(): Promise<never> {
    await setTimeout(PROVIDER_TIMEOUT_MS, undefined, { ref: false });
    throw unreachable("discord");
  }

  return {
    signInUrl: async (state) => oauth.createAuthorizationURL({ state, redirectURI, codeVerifier: "" }),
    async verify(answer) {
      const code = answer.get("code");
      if (answer.get("error") === "access_denied") throw cancelled("discord");
      if (!code) throw refused("discord", "it has no code");
      return Promise.race([identify(code), giveUp()]);
    },
  };
}
