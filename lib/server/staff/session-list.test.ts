import { expect, test, vi } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { browserOf } from "@/lib/server/testing/browser";
import { PASSWORD } from "@/lib/server/testing/process";

const { app, staff } = await testApp();
const FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0";

test("staff see their own sessions, and end one with its stream, or all the others", async () => {
  const [sam, stranger] = [await staff("support"), await staff("admin")];
  const [laptop, phone] = [browserOf(app, { address: "203.0.113.7", userAgent: FIREFOX }), browserOf(app)];
  for (const { api } of [laptop, phone]) await api.session.signIn({ email: sam.email, password: PASSWORD });
  vi.setSystemTime(Date.now() + 120_000);
  const lastUsedAt = new Date().toISOString();
  const stream = (await laptop.fetch("/events")).text();
  vi.useRealTimers();

  const { items } = await sam.api.account.sessions();
  expect(items).toMatchObject([
    { current: true },
    { current: false, browser: "Firefox on Windows", address: "203.0.113.7", lastUsedAt },
    { current: false, browser: null, address: null },
  ]);
  const statuses = () => Promise.all([sam, laptop, phone].map(async (own) => (await own.fetch("/session")).status));
  expect((await stranger.api.account.endSession({ id: items[1].id })).change).toBeNull();
  await sam.api.account.endSession({ id: items[1].id });
  // The heartbeat, which also ends streams, would show as a line of its own.
  expect(await stream).not.toMatch(/^:$/m);
  expect(await statuses()).toEqual([200, 401, 200]);
  await sam.api.account.endOtherSessions();
  expect(await statuses()).toEqual([200, 401, 401]);
});
