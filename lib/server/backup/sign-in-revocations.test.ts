import { expect, onTestFinished, test } from "vitest";
import { openTestApp } from "@/lib/server/testing/app";
import { turnOnTwoStep } from "@/lib/server/testing/browser";
import { PASSWORD } from "@/lib/server/testing/process";
import { signInApp } from "@/lib/server/testing/sign-in";

const { api, app, fetch, browser, member, link, signInWith } = await signInApp();
const backUp = async () => new File([await (await fetch("/backup")).blob()], "backup.gz");
const empty = await backUp();

const outcomeOf = (call) =>
  call.then(
    () => "in",
    ({ code }) => code,
  );
const signIn = ({ email }, code, own = browser()) =>
  outcomeOf(own.api.session.signIn({ email, password: PASSWORD, code }));

test("a restore brings back no unlinked account, spent code or reset second step", async () => {
  const [mover, heir, spender, reset, renewer, late] = await Promise.all(Array.from({ length: 6 }, () => member()));
  const [unlinked, handedOn] = [await link(mover, "discord"), await link(mover, "steam")];
  const [spent, lost, replaced] = await Promise.all([spender, reset, renewer].map(({ api }) => turnOnTwoStep(api)));
  const backup = await backUp();

  for (const provider of ["discord", "steam"]) await mover.api.account.unlink({ provider });
  const relinked = await link(mover, "discord");
  await link(heir, "steam", handedOn);
  const usedCode = spent.code(1);
  for (const code of [usedCode, spent.recoveryCodes[0]]) expect(await signIn(spender, code)).toBe("in");
  await api.staff.resetTwoStep({ id: reset.id });
  const { recoveryCodes } = await renewer.api.account.replaceRecoveryCodes({ code: replaced.code(1) });
  await turnOnTwoStep(late.api);
  await api.staff.requireTwoStep({ required: true });

  async function expectClosed() {
    for (const [provider, account] of [
      ["discord", unlinked],
      ["steam", handedOn],
    ])
      await expect(signInWith(provider, account)).rejects.toThrow(/No member of staff/);
    expect(await signIn(spender, spent.recoveryCodes[0])).toBe("BAD_REQUEST");
    expect(await signIn(renewer, replaced.recoveryCodes[0])).toBe("BAD_REQUEST");
    const { items, twoStepRequired } = await api.staff.list({ search: reset.email });
    expect([items[0].twoStep, twoStepRequired]).toEqual([false, true]);
    expect(JSON.stringify(await app.db.authenticator.findMany())).not.toContain(lost.key);
  }

  const { summary } = await api.backups.restore(backup);
  expect(summary).toMatch(/Still revoked: Sam’s (Discord|Steam) account .*earlier recovery codes/);
  await api.backups.restore(backup);
  await expectClosed();
  expect(await signIn(spender, usedCode)).toBe("BAD_REQUEST");
  expect([await signIn(spender, spent.recoveryCodes[1]), await signIn(renewer, recoveryCodes[0])]).toEqual([
    "in",
    "in",
  ]);
  expect([await signIn(late), (await signInWith("discord", relinked)).outcome]).toEqual(["CODE_REQUIRED", "signed-in"]);

  // By way of data that has none of these people.
  await api.backups.restore(empty);
  await api.backups.restore(backup);
  await expectClosed();
  expect(await signIn(spender)).toBe("CODE_REQUIRED");
  await api.staff.requireTwoStep({ required: false });
});

test("two-step sign-in and linked accounts work on another machine", async () => {
  const sam = await member();
  await link(sam, "steam");
  const { code, recoveryCodes } = await turnOnTwoStep(sam.api);
  const other = await openTestApp();
  onTestFinished(() => other.app.close());
  await other.api.backups.restore(await backUp());

  const there = (code) => signIn(sam, code, other.clientWith({}));
  expect([await there(), await there(code(1)), await there(recoveryCodes[0])]).toEqual(["CODE_REQUIRED", "in", "in"]);
  expect((await other.api.staff.list({ search: sam.email })).items).toMatchObject([{ providers: ["steam"] }]);
});
