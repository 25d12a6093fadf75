// Discord and Steam on loopback, written from OAuth 2 (RFC 6749) and OpenID Authentication 2.0.
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";

const STEAM = "https://steamcommunity.com/openid";
const OPENID = "http://specs.openid.net/auth/2.0";
const SIGNED = "signed,op_endpoint,claimed_id,identity,return_to,response_nonce,assoc_handle";
const CLIENT = { id: "1234567890", secret: "stand-in secret" };

export const PROVIDER_SETTINGS = {
  MOTORPOOL_DISCORD_CLIENT_ID: CLIENT.id,
  MOTORPOOL_DISCORD_CLIENT_SECRET: CLIENT.secret,
  MOTORPOOL_STEAM: "on",
};

export interface StandIns {
  url: string;
  /** The address that a provider sends back to, once this account has approved. Steam signs `fields` over its own. */
  approve(signInUrl: string, account: string, fields?: Record<string, string>): URL;
  close(): void;
}

/** Sends all that this process fetches over HTTPS to the stand-ins. It is also run from its source text, in a server. */
export function divertTo(standIns: string): void {
  const direct = fetch;
  globalThis.fetch = (address, init) =>
    direct(address instanceof Request ? address : String(address).replace(/^https:\/\//, `${standIns}/`), init);
}

/** Steam here vouches for an assertion any number of times, so that it is Motorpool that must refuse a second use. */
export async function startStandIns(): Promise<StandIns> {
  const key = randomUUID();
  const codes = new Map<string, { account: string; redirectUri: string }>();
  const tokens = new Map<string, string>();

  function signature(answer: URLSearchParams): string {
    const names = answer.get("openid.signed")?.split(",") ?? [];
    const lines = names.map((name) => `${name}:${answer.get(`openid.${name}`)}\n`);
    return createHmac("sha256", key).update(lines.join("")).digest("base64");
  }

  function approve(signInUrl: string, account: string, fields: Record<string, string> = {}): URL {
    const { host, searchParams: asked } = new URL(signInUrl);
    if (host === "discord.com") {
      const [code, redirectUri] = [randomUUID(), asked.get("redirect_uri")!];
      codes.set(code, { account, redirectUri });
      return new URL(`${redirectUri}?${new URLSearchParams({ code, state: asked.get("state")! })}`);
    }
    const back = new URL(asked.get("openid.return_to")!);
    const assertion = {
      ns: OPENID,
      mode: "id_res",
      op_endpoint: `${STEAM}/login`,
      claimed_id: `${STEAM}/id/${account}`,
      identity: `${STEAM}/id/${account}`,
      return_to: back.href,
      response_nonce: new Date().toISOString().replace(/\.\d+Z/, `Z${randomUUID()}+/=`),
      assoc_handle: "1234567890",
      signed: SIGNED,
      ...fields,
    };
    for (const [name, value] of Object.entries(assertion)) back.searchParams.set(`openid.${name}`, value);
    back.searchParams.set("openid.sig", signature(back.searchParams));
    return back;
  }

  async function respond(request: Request): Promise<Response> {
    const { pathname, search, searchParams } = new URL(request.url);
    const form = new URLSearchParams(await request.text());
    switch (`${request.method} ${decodeURIComponent(pathname)}`) {
      case "GET /discord.com/api/oauth2/authorize":
      case "GET /steamcommunity.com/openid/login": {
        const action = `/approve?${new URLSearchParams({ asked: `https:/${pathname}${search}` })}`;
        const page = `<form method="post" action="${action}"><label>Account <input name="account"></label><button>Approve</button></form>`;
        return new Response(page, { headers: { "content-type": "text/html" } });
      }
      case "POST /approve":
        return Response.redirect(approve(searchParams.get("asked")!, form.get("account")!), 303);
      case "POST /steamcommunity.com/openid/login": {
        const isValid =
          form.get("openid.mode") === "check_authentication" && form.get("openid.sig") === signature(form);
        return new Response(`ns:${OPENID}\nis_valid:${isValid}\n`);
      }
      case "POST /discord.com/api/oauth2/token": {
        if (form.get("client_id") !== CLIENT.id || form.get("client_secret") !== CLIENT.secret)
          return Response.json({ error: "invalid_client" }, { status: 401 });
        const [grant, token] = [codes.get(form.get("code")!), randomUUID()];
        codes.delete(form.get("code")!);
        if (grant?.redirectUri !== form.get("redirect_uri"))
          return Response.json({ error: "invalid_grant" }, { status: 400 });
        tokens.set(`Bearer ${token}`, grant.account);
        return Response.json({ access_token: token, token_type: "Bearer", expires_in: 604_800, scope: "identify" });
      }
      case "GET /discord.com/api/users/@me": {
        const id = tokens.get(request.headers.get("authorization")!);
        const profile = { id, username: `driver${id}`, discriminator: "0", avatar: null };
        // It gives an address that was not asked for, to show that one which matches counts for nothing.
        return Response.json({ ...profile, email: `${id}@example.org`, verified: true }, { status: id ? 200 : 401 });
      }
      default:
        return new Response(null, { status: 404 });
    }
  }

  const server = serve({ fetch: respond, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, approve, close: () => server.close() };
}
