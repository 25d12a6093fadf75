import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { readSettings } from "@/lib/server/core/settings";
import { openTestApp } from "@/lib/server/testing/app";
import { browserOf, comeBack } from "@/lib/server/testing/browser";
import { PASSWORD } from "@/lib/server/testing/process";
import { newAccountId, signInApp } from "@/lib/server/testing/sign-in";

const { api, app, environment, clientWith, standIns, browser, member, link, signInWith } = await signInApp();

async function invite() {
  const { id, link } = await api.staff.invite({
    name: "Dana",
    email: `${newAccountId()}@example.org`,
    roles: ["support"],
  });
  return { id, token: link.path.split("=")[1] };
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe.each(["discord", "steam"])("%s", async (provider) => {
  const sam = await member();
  const account = await link(sam, provider);
  const trip = (own) => comeBack(standIns, own.api.providers.begin({ provider }), account);

  test("signs in whoever linked the account, which is audited and keeps no token", async () => {
    expect(await (await signInWith(provider, account)).api.session.get()).toMatchObject({ id: sam.id });
    expect((await api.audit.list({ search: account })).items).toMatchObject([
      { action: "staff.link", subjectId: sam.id },
    ]);
    expect(await app.db.account.findMany({ where: { accountId: account } })).toMatchObject([{ accessToken: null }]);
  });

  test("signs nobody else in or up, even with a member's email address", async () => {
    const stranger = newAccountId();
    await api.staff.admit({ email: `${stranger}@example.org` });
    const count = () => Promise.all([app.db.user.count(), app.db.account.count(), app.db.session.count()]);
    const before = await count();
    await expect(signInWith(provider, stranger)).rejects.toThrow(/No member of staff has linked/);
    expect(await count()).toEqual(before);
  });

  test("accepts an invitation once, and is then a way in that cannot be the last to go", async () => {
    const [{ id, token }, own] = [await invite(), newAccountId()];
    await expect(signInWith(provider, account, token)).rejects.toThrow(/linked to another member/);
    const dana = await signInWith(provider, own, token);
    expect((await api.staff.list({})).items.find((row) => row.id === id)).toMatchObject({
      status: "active",
      hasPassword: false,
      providers: [provider],
    });
    await expect(signInWith(provider, newAccountId(), token)).rejects.toThrow(/has been used/);

    await expect(dana.api.account.unlink({ provider })).rejects.toThrow(/no way to sign in/);
    await dana.api.session.changePassword({ password: PASSWORD });
    await expect(dana.api.session.changePassword({ password: PASSWORD })).rejects.toThrow(/not your present password/);
    const elsewhere = await signInWith(provider, own);
    await dana.api.account.unlink({ provider });
    expect((await elsewhere.fetch("/session")).status).toBe(401);
    await expect(signInWith(provider, own)).rejects.toThrow(/No member of staff/);
  });

  test("keeps out staff who are disabled, removed or reset", async () => {
    const [{ id, token }, own] = [await invite(), newAccountId()];
    await signInWith(provider, own, token);
    await api.staff.update({ id, disabled: true });
    await expect(signInWith(provider, own)).rejects.toThrow(/disabled/);
    await api.staff.update({ id, disabled: false });
    await api.staff.remove({ id });
    await expect(signInWith(provider, own)).rejects.toThrow(/disabled/);
    await api.staff.restore({ id });
    await api.staff.resetPassword({ id });
    await expect(signInWith(provider, own)).rejects.toThrow(/No member of staff/);
  });

  test("an answer works only in the browser that began, once, and for 15 minutes", async () => {
    const [own, other] = [browser(), browser()];
    const answer = await trip(own);
    await expect(other.api.providers.finish(answer)).rejects.toThrow(/another browser/);
    const late = await trip(other);
    await expect(other.api.providers.finish(answer)).rejects.toThrow(/another browser/);

    const copy = browserOf(app, { cookies: new Map(own.cookies) });
    expect(await own.api.providers.finish(answer)).toEqual({ outcome: "signed-in" });
    await expect(copy.api.providers.finish(answer)).rejects.toThrow(/refused: it.* has been used/);
    vi.setSystemTime(Date.now() + 15 * 60_000);
    await expect(other.api.providers.finish(late)).rejects.toThrow(/over 15 minutes/);
  });

  test("says so when the provider is away", async () => {
    const own = browser();
    const answer = await trip(own);
    vi.spyOn(globalThis, "fetch").mockRejectedValue(new TypeError("fetch failed"));
    await expect(own.api.providers.finish(answer)).rejects.toThrow(/got no answer/);
  });
});

describe("Steam's assertion is refused", async () => {
  const account = await link(await member(), "steam");
  const both = (id) => ({ claimed_id: id, identity: id });
  const nonceAt = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString().replace(/\.\d+Z/, "Zx");
  const SIGNED = ["op_endpoint", "return_to", "response_nonce", "assoc_handle", "claimed_id", "identity"];

  async function finish(fields, alter = (query) => query, own = browser()) {
    const answer = await comeBack(standIns, own.api.providers.begin({ provider: "steam" }), account, fields);
    return own.api.providers.finish({ ...answer, query: alter(answer.query) });
  }

  test.each([
    [{ mode: "cancel" }, /cancelled/],
    [{ mode: "error" }, /not an OpenID 2.0 assertion/],
    [{ ns: "http://openid.net/signon/1.1" }, /not an OpenID 2.0 assertion/],
    [{ op_endpoint: "https://elsewhere.example/openid/login" }, /another provider/],
    [{ return_to: "https://elsewhere.example/sign-in/steam" }, /another return address/],
    [{ return_to: "https://motorpool.test/sign-in/steam?state=another" }, /another return address/],
    [both(`https://elsewhere.example/https://steamcommunity.com/openid/id/${account}`), /no Steam account/],
    [both(`https://steamcommunity.com/openid/id/${account}0`), /no Steam account/],
    [{ identity: "https://steamcommunity.com/openid/id/76561190000000000" }, /no Steam account/],
    [{ response_nonce: nonceAt(-6) }, /within 5 minutes/],
    [{ response_nonce: nonceAt(60) }, /within 5 minutes/],
    [{ response_nonce: "yesterday" }, /within 5 minutes/],
    [{ invalidate_handle: "1\nis_valid:true" }, /malformed/],
    ...SIGNED.map((left) => [{ signed: SIGNED.filter((name) => name !== left).join() }, /not all of it is signed/]),
  ])("though signed, with %o", (fields, cause) => expect(finish(fields)).rejects.toThrow(cause));

  test("when altered after signing", async () => {
    await expect(finish({}, (query) => query.replaceAll(account, newAccountId()))).rejects.toThrow(/does not vouch/);
    await expect(finish({}, (query) => `${query}&openid.mode=id_res`)).rejects.toThrow(/malformed/);
  });

  test.runIf(environment.DATABASE_URL)("at one of two instances that get its nonce at once", async () => {
    const second = await openTestApp(environment);
    onTestFinished(() => second.app.close());
    const fields = { response_nonce: nonceAt(0) };
    const outcomes = await Promise.allSettled(
      [app, second.app].map((each) => finish(fields, undefined, browserOf(each))),
    );
    expect(outcomes.map(({ value, reason }) => value?.outcome ?? reason.message).sort()).toEqual([
      "The answer from Steam was refused: it has been used.",
      "signed-in",
    ]);
  });
});

test("linking takes a session that is still open, and one account for each member", async () => {
  const [sam, other] = [await member(), await member()];
  const script = clientWith((await sam.api.tokens.create({ name: "Script" })).token);
  await expect(link(script, "steam")).rejects.toThrow(/not with a token/);
  const account = await link(sam, "steam");
  await expect(link(sam, "steam")).rejects.toThrow(/linked to you already/);
  await expect(link(other, "steam", account)).rejects.toThrow(/another member/);

  const answer = await comeBack(standIns, other.api.account.link({ provider: "steam" }), newAccountId());
  await other.api.session.signOut();
  await expect(other.api.providers.finish(answer)).rejects.toThrow(/signed out/);
});

test("two unlinkings at once leave one way in", async () => {
  const dana = await signInWith("steam", newAccountId(), (await invite()).token);
  await link(dana, "discord");
  await Promise.allSettled(["steam", "discord"].map((provider) => dana.api.account.unlink({ provider })));
  expect((await dana.api.account.get()).providers.filter(({ linked }) => linked)).toHaveLength(1);
});

test("both are off unless set up whole, with the public address", () => {
  expect(readSettings({})).toMatchObject({ discord: undefined, steam: false });
  expect(() => readSettings({ MOTORPOOL_STEAM: "on" })).toThrow(/needs MOTORPOOL_URL/);
  expect(() => readSettings({ MOTORPOOL_DISCORD_CLIENT_ID: "1" })).toThrow(/Set both/);
});
