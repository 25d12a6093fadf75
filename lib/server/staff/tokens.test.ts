import { afterEach, expect, test, vi } from "vitest";
import { testApp } from "@/lib/server/testing/app";

const { staff, clientWith } = await testApp();
const admin = await staff("admin");
const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000);
const listed = async (id) => (await admin.api.tokens.list()).items.find((token) => token.id === id);

afterEach(() => vi.useRealTimers());

test("a token works until its end, which must be in the future", async () => {
  const create = (end) => admin.api.tokens.create({ name: "Brief", expiresAt: end.toISOString() });
  await expect(create(inMinutes(-1))).rejects.toThrow(/in the future/);
  const end = inMinutes(5);
  const script = clientWith((await create(end)).token);
  vi.setSystemTime(end.getTime() - 1);
  expect((await script.fetch("/vehicles")).status).toBe(200);
  vi.setSystemTime(end);
  expect((await script.fetch("/vehicles")).status).toBe(401);
});

test("a token shows its last use, to the minute", async () => {
  const { id, token, lastUsedAt } = await admin.api.tokens.create({ name: "Script" });
  expect(lastUsedAt).toBeNull();
  const [first, soon, later] = [0, 0.5, 2].map(inMinutes);
  for (const [time, shown] of [
    [first, first],
    [soon, first],
    [later, later],
  ]) {
    vi.setSystemTime(time);
    await clientWith(token).api.session.get();
    expect((await listed(id)).lastUsedAt).toBe(shown.toISOString());
  }
});

test("a read-only token is told why it cannot write", async () => {
  const { api } = clientWith((await admin.api.tokens.create({ name: "Reader", readOnly: true })).token);
  await expect(api.characters.create({ id: "ada", name: "Ada" })).rejects.toMatchObject({ code: "READ_ONLY_TOKEN" });
  expect((await api.characters.list({})).items).toEqual([]);
});
