import { randomUUID } from "node:crypto";
import { afterAll } from "vitest";
import type { Role } from "@/lib/access/roles";
import type { ProviderId } from "@/lib/api/providers";
import { newDatabase, openTestApp, type TestApp } from "./app";
import { browserOf, comeBack, type Browser } from "./browser";
import { PASSWORD } from "./process";
import { divertTo, PROVIDER_SETTINGS, startStandIns, type StandIns } from "./provider-stand-ins";

interface SignInApp extends TestApp {
  standIns: StandIns;
  /** A new browser, at an address of its own. */
  browser(): Browser;
  /** A new member of staff, signed in with a password. */
  member(role?: Role): Promise<Browser & { id: string; email: string }>;
  /** Links a new account unless one is given, and returns its id. */
  link(browser: Browser, provider: ProviderId, account?: string): Promise<string>;
  /** In a new browser. */
  signInWith(provider: ProviderId, account: string, invitation?: string): Promise<Browser & { outcome: string }>;
}

let accounts = 0;
export const newAccountId = (): string => String(76561198000000000n + BigInt(++accounts));

/** Like `testApp`, with Discord and Steam turned on against their stand-ins. */
export async function signInApp(): Promise<SignInApp> {
  const standIns = await startStandIns();
  const direct = fetch;
  divertTo(standIns.url);
  afterAll(() => void (globalThis.fetch = direct));
  const opened = await openTestApp({
    ...(await newDatabase()),
    ...PROVIDER_SETTINGS,
    MOTORPOOL_URL: "https://motorpool.test",
  });
  afterAll(() => opened.app.close().finally(standIns.close));
  const browser = (): Browser => browserOf(opened.app, { address: randomUUID() });
  return {
    ...opened,
    standIns,
    browser,
    async member(role = "support") {
      const credentials = { email: `${randomUUID()}@example.org`, password: PASSWORD };
      const { id, email } = await opened.api.staff.admit({ ...credentials, name: "Sam", roles: [role] });
      const own = browser();
      await own.api.session.signIn(credentials);
      return { ...own, id, email };
    },
    async link({ api }, provider, account = newAccountId()) {
      await api.providers.finish(await comeBack(standIns, api.account.link({ provider }), account));
      return account;
    },
    async signInWith(provider, account, invitation) {
      const own = browser();
      const answer = await comeBack(standIns, own.api.providers.begin({ provider, invitation }), account);
      return { ...own, ...(await own.api.providers.finish(answer)) };
    },
  };
}
