import { describe, expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { PASSWORD } from "@/lib/server/testing/process";
import { firstAdminPath } from "./first-admin";

const { api, app, staff, clientWith } = await testApp();
const nobody = clientWith({}).api;
const tokenOf = (path) => new URL(path, "http://motorpool").searchParams.get("token");

/** Resolves when the server ends the stream. */
async function openStream(client) {
  const response = await client.fetch("/events");
  expect(response.status).toBe(200);
  return { ended: response.text() };
}

describe("the first admin", () => {
  const first = { name: "First", email: " First@Example.org", password: PASSWORD };

  test("is made with the terminal's link, once", async () => {
    const token = tokenOf(await firstAdminPath(app.db));
    await expect(nobody.setup.complete({ ...first, token: "guess" })).rejects.toMatchObject({ status: 403 });
    expect(await nobody.setup.complete({ ...first, token })).toMatchObject({
      email: "first@example.org",
      roles: ["admin"],
    });
    await expect(nobody.setup.complete({ ...first, token })).rejects.toMatchObject({ status: 409 });
    expect(await firstAdminPath(app.db)).toBeNull();
  });

  test("cannot be removed, disabled or demoted while the only one", async () => {
    const [{ id }] = (await api.staff.list({})).items;
    await expect(api.staff.remove({ id })).rejects.toThrow(/last admin/);
    await expect(api.staff.update({ id, disabled: true })).rejects.toThrow(/last admin/);
    await expect(api.staff.update({ id, roles: ["support"] })).rejects.toThrow(/last admin/);
  });
});

test("an invitation works once", async () => {
  const { link } = await api.staff.invite({ name: "Dana", email: "dana@example.org", roles: ["designer", "support"] });
  const acceptance = { token: tokenOf(link.path), password: PASSWORD };
  expect((await nobody.invitations.accept(acceptance)).roles).toEqual(["designer", "support"]);
  await expect(nobody.invitations.accept(acceptance)).rejects.toThrow(/has been used/);
});

test("a change of roles reaches open sessions and tokens at once", async () => {
  const member = await staff("support");
  const script = clientWith((await member.api.tokens.create({ name: "Script" })).token);
  expect((await script.fetch("/audit")).status).toBe(200);
  await api.staff.update({ id: member.id, roles: ["designer"] });
  expect([(await member.fetch("/audit")).status, (await script.fetch("/audit")).status]).toEqual([403, 403]);
});

test.each([
  ["disabling", (id) => api.staff.update({ id, disabled: true })],
  ["removal", (id) => api.staff.remove({ id })],
  ["a password reset", (id) => api.staff.resetPassword({ id })],
])("%s ends sessions, tokens and open streams", async (_, act) => {
  const member = await staff("support");
  const script = clientWith((await member.api.tokens.create({ name: "Script" })).token);
  const stream = await openStream(member);
  await act(member.id);
  // The heartbeat, which also ends streams, would show as a line of its own.
  expect(await stream.ended).not.toMatch(/^:$/m);
  expect([(await member.fetch("/vehicles")).status, (await script.fetch("/vehicles")).status]).toEqual([401, 401]);
  await expect(nobody.session.signIn({ email: member.email, password: PASSWORD })).rejects.toThrow();
});

test("a token has no more than its maker's roles, makes no tokens, and can be revoked", async () => {
  const member = await staff("designer");
  await expect(member.api.tokens.create({ name: "More", roles: ["admin"] })).rejects.toThrow(
    /do not have the admin role/,
  );
  const { id, token } = await member.api.tokens.create({ name: "Script" });
  await expect(clientWith(token).api.tokens.create({ name: "Child" })).rejects.toMatchObject({ status: 403 });
  expect(JSON.stringify([await app.db.apiToken.findMany(), await api.audit.list({})])).not.toContain(token);
  await member.api.tokens.revoke({ id });
  expect((await clientWith(token).fetch("/vehicles")).status).toBe(401);
});

test("sign-in stops answering after ten wrong passwords", async () => {
  const { email } = await staff("support");
  const attempt = (password) => nobody.session.signIn({ email, password }).catch((error) => error.status);
  const statuses = await Promise.all(Array.from({ length: 12 }, () => attempt("wrong")));
  expect(statuses.sort()).toEqual([...Array(10).fill(401), 429, 429]);
  expect(await attempt(PASSWORD)).toBe(429);
});

test("being let back in ends a lockout, its address's too, and the limit then holds again", async () => {
  const { email } = await staff("support");
  const body = (password) => JSON.stringify({ email, password });
  const headers = { "content-type": "application/json" };
  const attempt = async (password) =>
    (
      await app.fetch(
        new Request("http://motorpool/api/v1/session", { method: "POST", headers, body: body(password) }),
        "203.0.113.7",
      )
    ).status;
  await Promise.all(Array.from({ length: 51 }, () => attempt("wrong")));
  expect(await attempt(PASSWORD)).toBe(429);

  await api.staff.admit({ email, password: PASSWORD });
  expect(await attempt(PASSWORD)).toBe(200);
  expect(await Promise.all(Array.from({ length: 11 }, () => attempt("wrong")))).toContain(429);
});

test.each([
  ["restored", ({ id }) => api.staff.restore({ id })],
  ["let back in", ({ email }) => api.staff.admit({ email })],
])("someone removed and then %s has no old token", async (_, bringBack) => {
  const member = await staff("support");
  const script = clientWith((await member.api.tokens.create({ name: "Script" })).token);
  // As the first release stored a removal, with the token left in place.
  await app.db.user.update({ where: { id: member.id }, data: { removedAt: new Date() } });
  await bringBack(member);
  expect((await script.fetch("/vehicles")).status).toBe(401);
  expect(await nobody.session.signIn({ email: member.email, password: PASSWORD })).toMatchObject({ id: member.id });
});

test("an admin corrects an email address, unless it is taken or was changed meanwhile", async () => {
  const { id, email } = await staff("support");
  const { version } = (await api.staff.list({ search: email })).items[0];
  await expect(api.staff.update({ id, email: "first@example.org" })).rejects.toThrow(/First has that address/);
  await api.staff.update({ id, email: " Right@Example.org", version });
  await expect(api.staff.update({ id, email: "other@example.org", version })).rejects.toThrow(
    /changed the email address to right@/,
  );
  await expect(nobody.session.signIn({ email, password: PASSWORD })).rejects.toThrow(/do not match/);
  expect(await nobody.session.signIn({ email: "right@example.org", password: PASSWORD })).toMatchObject({ id });
});
