// A browser's part in signing in, for service tests.
import { TOTP } from "otpauth";
import { API_PREFIX, connect } from "@/lib/api/connect";
import type { ProviderId } from "@/lib/api/providers";
import type { Api, Outputs } from "@/lib/api/contract";
import type { App } from "@/lib/server/app";
import type { Client } from "./app";
import type { StandIns } from "./provider-stand-ins";

export interface Browser extends Client {
  cookies: Map<string, string>;
}

/** A client that keeps cookies. */
export function browserOf(
  app: App,
  { address = "", userAgent = "", cookies = new Map<string, string>() } = {},
): Browser {
  async function send(request: Request): Promise<Response> {
    request.headers.set("cookie", [...cookies].map((pair) => pair.join("=")).join("; "));
    request.headers.set("user-agent", userAgent);
    const response = await app.fetch(request, address);
    for (const cookie of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(cookie)!;
      cookies.set(name!, value!);
    }
    return response;
  }
  const origin = "http://motorpool";
  return {
    cookies,
    api: connect({ origin, fetch: send }),
    fetch: (route, init) => send(new Request(origin + API_PREFIX + route, init)),
  };
}

export interface Authenticator {
  key: string;
  recoveryCodes: string[];
  /** What the app shows now, or this many steps from now. */
  code(steps?: number): string;
}

/** It uses up the present step's code. */
export async function turnOnTwoStep(api: Api): Promise<Authenticator> {
  const { key } = await api.account.newTwoStepKey();
  const code = (steps = 0): string => new TOTP({ secret: key }).generate({ timestamp: Date.now() + steps * 30_000 });
  return { key, code, ...(await api.account.turnOnTwoStep({ key, code: code() })) };
}

/** Approves what was begun, and gives the input that finishes it. */
export async function comeBack(
  standIns: StandIns,
  begun: Promise<Outputs["providers"]["begin"]>,
  account: string,
  fields?: Record<string, string>,
): Promise<{ provider: ProviderId; query: string }> {
  const { pathname, search } = standIns.approve((await begun).url, account, fields);
  return { provider: pathname.split("/").at(-1) as ProviderId, query: search };
}
