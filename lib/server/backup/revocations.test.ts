import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { PASSWORD } from "@/lib/server/testing/process";

const { api, fetch, staff, clientWith } = await testApp();
const nobody = clientWith({}).api;
const backUp = async () => new File([await (await fetch("/backup")).blob()], "backup.gz");
const empty = await backUp();

const works = async (secret) =>
  (await clientWith(secret).fetch(secret.startsWith("mph_") ? "/host/models" : "/vehicles")).ok;
const signIn = ({ email }, password = PASSWORD) => nobody.session.signIn({ email, password }).catch(() => null);

test("what was revoked since a backup stays revoked, however often it is restored", async () => {
  const [admin, disabled, removed, demoted, careful] = await Promise.all(
    ["admin", "support", "support", "admin", "designer"].map((role) => staff(role)),
  );
  const [kept, revoked] = [
    await admin.api.tokens.create({ name: "Kept" }),
    await admin.api.tokens.create({ name: "Leaked" }),
  ];
  const ofRemoved = await removed.api.tokens.create({ name: "Old job" });
  const hosts = await Promise.all(["Kept", "Revoked", "Replaced", "Removed"].map((name) => api.hosts.create({ name })));
  const { link } = await api.staff.invite({ name: "Dana", email: "dana@example.org", roles: ["support"] });
  const invitation = { token: link.path.split("=")[1], password: PASSWORD };
  const backup = await backUp();

  await admin.api.tokens.revoke({ id: revoked.id });
  await api.hosts.revokeKey({ id: hosts[1].id });
  const replacement = await api.hosts.replaceKey({ id: hosts[2].id });
  await api.hosts.remove({ id: hosts[3].id });
  await api.staff.update({ id: disabled.id, disabled: true });
  await api.staff.remove({ id: removed.id });
  await api.staff.update({ id: demoted.id, roles: ["support"] });
  await careful.api.session.changePassword({ currentPassword: PASSWORD, password: "a better password" });
  await nobody.invitations.accept(invitation);
  await api.hosts.create({ name: "Later" });

  async function expectRevoked() {
    const secrets = [kept.token, revoked.token, ofRemoved.token, ...hosts.map(({ key }) => key)];
    expect(await Promise.all(secrets.map(works))).toEqual([true, false, false, true, false, false, false]);
    expect(
      await Promise.all([admin, disabled, removed, demoted, careful].map((member) => signIn(member))),
    ).toMatchObject([{ roles: ["admin"] }, null, null, { roles: ["support"] }, null]);
    await expect(nobody.invitations.accept(invitation)).rejects.toThrow(/has been used/);
    expect((await api.hosts.list({})).items.map(({ name }) => name)).toEqual(["Kept", "Replaced", "Revoked"]);
  }

  const { summary } = await api.backups.restore(backup);
  expect(summary).toMatch(/10 later changes\. Still revoked: .*key of the game server Revoked.*token “Leaked”/);
  expect(summary).toMatch(/No longer let in: Later’s key mph_\S+…\. Everyone must sign in again\.$/);
  await expectRevoked();
  expect(await works(replacement.key)).toBe(true);
  expect(await signIn(careful, "a better password")).not.toBeNull();

  // By way of data that has none of them.
  expect((await api.backups.restore(empty)).summary).toContain("No admin can sign in");
  await api.backups.restore(backup);
  await expectRevoked();
});

test("a newer backup brings its newer keys and tokens", async () => {
  const admin = await staff("admin");
  const host = await api.hosts.create({ name: "Standby" });
  const older = await backUp();
  const { token } = await admin.api.tokens.create({ name: "Newer" });
  const { key } = await api.hosts.replaceKey({ id: host.id });
  const newer = await backUp();

  await api.backups.restore(older);
  expect(await works(token)).toBe(false);
  expect((await api.backups.restore(newer)).summary).toContain("Now let in: Test admin’s token “Newer”.");
  expect(await Promise.all([token, key, host.key].map(works))).toEqual([true, true, false]);
});
