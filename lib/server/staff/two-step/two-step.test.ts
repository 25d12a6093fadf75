import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { firstAdminPath } from "@/lib/server/staff/first-admin";
import { openTestApp } from "@/lib/server/testing/app";
import { comeBack, turnOnTwoStep } from "@/lib/server/testing/browser";
import { PASSWORD } from "@/lib/server/testing/process";
import { newAccountId, signInApp } from "@/lib/server/testing/sign-in";

const { api, app, clientWith, standIns, browser, member, link, signInWith } = await signInApp();

const signIn = ({ email }, code, password = PASSWORD) => browser().api.session.signIn({ email, password, code });
const statusOf = (call) =>
  call.then(
    () => 200,
    ({ status }) => status,
  );
const resetLink = async ({ id }) => (await api.staff.resetPassword({ id })).path.split("=")[1];
const pass = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);
const actionsOn = async ({ id }) =>
  (await app.db.auditEntry.findMany({ where: { subjectId: id }, orderBy: { number: "asc" } })).map(
    ({ action }) => action,
  );

async function protectedMember(role) {
  const sam = await member(role);
  return { ...sam, ...(await turnOnTwoStep(sam.api)) };
}

afterEach(() => vi.useRealTimers());

/** Each passes the first step in a browser, and returns how to go on with a code. */
const WAYS_IN = {
  "a password":
    async ({ email }, { api }) =>
    (code) =>
      api.session.signIn({ email, password: PASSWORD, code }),
  "a password link": async (sam, { api }) => {
    const token = await resetLink(sam);
    return (code) => api.invitations.accept({ token, password: PASSWORD, code });
  },
};
for (const provider of ["discord", "steam"]) {
  const trip = async ({ api }, account, invitation) => {
    const answer = await comeBack(standIns, api.providers.begin({ provider, invitation }), account);
    return (code) => api.providers.finish({ ...answer, code });
  };
  WAYS_IN[provider] = async (sam, own) => trip(own, await link(sam, provider));
  WAYS_IN[`a link and ${provider}`] = async (sam, own) => trip(own, newAccountId(), await resetLink(sam));
}

test.each(Object.keys(WAYS_IN))("with %s nothing happens until the right code", async (way) => {
  const [sam, own] = [await protectedMember(), browser()];
  const goOn = await WAYS_IN[way](sam, own);
  const stored = () =>
    app.db.user.findUnique({ where: { id: sam.id }, select: { accounts: true, links: true, _count: true } });
  const before = await stored();

  expect(
    await goOn().then(
      ({ outcome }) => outcome,
      ({ code }) => code,
    ),
  ).toMatch(/^code.required$/i);
  await expect(goOn(sam.code(5))).rejects.toThrow(/not right/);
  expect([(await own.fetch("/session")).status, await stored()]).toEqual([401, before]);
  await goOn(sam.code(1));
  expect(await own.api.session.get()).toMatchObject({ id: sam.id });
});

test("turning it on takes a right code and a session, ends the others, and logs no secret", async () => {
  const [sam, elsewhere] = [await member(), browser()];
  await elsewhere.api.session.signIn({ email: sam.email, password: PASSWORD });
  const { key, uri } = await sam.api.account.newTwoStepKey();
  expect(uri).toMatch(new RegExp(`^otpauth://totp/Motorpool:.+secret=${key}`));
  await expect(sam.api.account.turnOnTwoStep({ key, code: "wrong" })).rejects.toThrow(/not right/);
  await expect(turnOnTwoStep(clientWith((await sam.api.tokens.create({ name: "Script" })).token).api)).rejects.toThrow(
    /token/,
  );

  const own = await turnOnTwoStep(sam.api);
  await expect(turnOnTwoStep(sam.api)).rejects.toThrow(/on already/);
  expect([(await sam.fetch("/session")).status, (await elsewhere.fetch("/session")).status]).toEqual([200, 401]);
  expect(JSON.stringify(await app.db.auditEntry.findMany())).not.toContain(own.key);
  expect(JSON.stringify(await app.db.authenticator.findMany())).not.toContain(own.recoveryCodes[0]);
});

test("a code works once, even when sent twice at once", async () => {
  const sam = await protectedMember();
  for (const code of [sam.code(1), sam.recoveryCodes[0]])
    expect((await Promise.all([statusOf(signIn(sam, code)), statusOf(signIn(sam, code))])).sort()).toEqual([200, 400]);
  await expect(signIn(sam, sam.code())).rejects.toThrow(/has been used/);
  expect((await sam.api.account.get()).twoStep.recoveryCodesLeft).toBe(9);
});

test("five wrong codes from any addresses start a wait, which doubles, and a wrong password counts for none", async () => {
  const sam = await protectedMember();
  await expect(signIn(sam, "000000", "wrong")).rejects.toThrow(/do not match/);
  const burst = await Promise.all(Array.from({ length: 7 }, () => statusOf(signIn(sam, "wrong"))));
  expect(burst.sort()).toEqual([400, 400, 400, 400, 400, 429, 429]);
  await expect(signIn(sam, sam.recoveryCodes[0])).rejects.toThrow(/in 1 min/);
  pass(1);
  await expect(signIn(sam, "wrong")).rejects.toThrow(/not right/);
  await expect(sam.api.account.turnOffTwoStep({ code: sam.code() })).rejects.toThrow(/in 2 min/);
  pass(2);
  await signIn(sam, sam.code());
  await signIn(sam, sam.code(1));
  expect(await actionsOn(sam)).toEqual(["staff.admit", "staff.turn-on-two-step", "staff.wrong-codes"]);
});

test("someone without a password sets it up, and changes it only with a code", async () => {
  const { id, link } = await api.staff.invite({ name: "Dana", email: "dana@example.org", roles: ["support"] });
  const account = newAccountId();
  const dana = await signInWith("discord", account, link.path.split("=")[1]);
  const earlier = await turnOnTwoStep(dana.api);
  await expect(dana.api.account.replaceRecoveryCodes({ code: "wrong" })).rejects.toThrow(/not right/);
  const { recoveryCodes } = await dana.api.account.replaceRecoveryCodes({ code: earlier.code(1) });
  await expect(dana.api.account.turnOffTwoStep({ code: earlier.recoveryCodes[0] })).rejects.toThrow(/not right/);
  await dana.api.account.turnOffTwoStep({ code: recoveryCodes[0] });
  expect((await signInWith("discord", account)).outcome).toBe("signed-in");
  expect((await actionsOn({ id })).slice(2)).toEqual(
    ["turn-on-two-step", "replace-recovery-codes", "use-recovery-code", "turn-off-two-step"].map(
      (verb) => `staff.${verb}`,
    ),
  );
});

test("the terminal's set-up link, like `user add`, resets it", async () => {
  const fresh = await openTestApp();
  onTestFinished(() => fresh.app.close());
  const { email, ...sam } = await fresh.staff("support");
  await turnOnTwoStep(sam.api);
  const token = (await firstAdminPath(fresh.app.db)).split("=")[1];
  await fresh.clientWith({}).api.setup.complete({ token, name: "Sam", email, password: PASSWORD });
  expect((await fresh.api.staff.list({})).items).toMatchObject([{ roles: ["admin"], twoStep: false }]);
  expect((await fresh.api.audit.list({})).items[0].action).toBe("staff.reset-two-step");
});

test("recovery codes whose answer was lost come again", async () => {
  const sam = await protectedMember();
  const headers = { "content-type": "application/json", "idempotency-key": "once" };
  const body = JSON.stringify({ code: sam.code(1) });
  const ask = async () => (await sam.fetch("/account/recovery-codes", { method: "POST", headers, body })).json();
  const { recoveryCodes } = await ask();
  expect(await ask()).toEqual({ recoveryCodes });
  expect(await statusOf(signIn(sam, recoveryCodes[0]))).toBe(200);
});

describe("an admin", async () => {
  const admin = await protectedMember("admin");

  test("resets a colleague's, and not their own by any route, which the command line can", async () => {
    const [sam, other] = [await protectedMember(), await protectedMember("admin")];
    await admin.api.staff.resetTwoStep({ id: sam.id });
    expect([(await sam.fetch("/session")).status, await statusOf(signIn(sam))]).toEqual([401, 200]);
    expect(await actionsOn(sam)).toContain("staff.reset-two-step");

    await expect(other.api.staff.resetTwoStep({ id: other.id })).rejects.toThrow(/your own/);
    await other.api.staff.admit({ email: other.email, password: PASSWORD });
    await expect(signIn(other)).rejects.toMatchObject({ code: "CODE_REQUIRED" });
    expect(await api.staff.admit({ email: other.email, password: PASSWORD })).toMatchObject({ twoStepReset: true });
    expect(await statusOf(signIn(other))).toBe(200);
  });

  test("requires it, and those without it can then only set it up", async () => {
    const other = await member("admin");
    await expect(other.api.staff.requireTwoStep({ required: true })).rejects.toThrow(/your own/);
    const script = clientWith((await other.api.tokens.create({ name: "Script" })).token);
    const stream = (await other.fetch("/events")).text();
    await admin.api.staff.requireTwoStep({ required: true });
    onTestFinished(() => api.staff.requireTwoStep({ required: false }));
    // The heartbeat, which also ends streams, would show as a line of its own.
    expect(await stream).not.toMatch(/^:$/m);

    async function reachedBy(client) {
      const reached = [];
      for (const [path, methods] of Object.entries((await api.system.openapi()).paths)) {
        for (const [method, { security }] of Object.entries(methods)) {
          if (!security[0]?.staff) continue;
          const body = method !== "get" && { headers: { "content-type": "application/json" }, body: "{" };
          const response = await client.fetch(path.replace(/\{\w+\}/g, "0"), { method: method.toUpperCase(), ...body });
          if ((await response.json()).code !== "TWO_STEP_REQUIRED") reached.push(`${method} ${path}`);
        }
      }
      return reached;
    }
    expect(await reachedBy(script)).toEqual([]);
    expect(await reachedBy(other)).toEqual([
      "get /session",
      "delete /session",
      "post /account/two-step/key",
      "put /account/two-step",
    ]);
    expect(await other.api.session.get()).toMatchObject({ mustSetUpTwoStep: true, roles: [] });

    await turnOnTwoStep(other.api);
    expect([(await other.fetch("/staff")).status, (await script.fetch("/staff")).status]).toEqual([200, 200]);
  });
});
