import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { adaAsGhost, adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { openTestApp, testApp } from "@/lib/server/testing/app";
import { CallingHost, later } from "@/lib/server/testing/calling-host";
import { deleteOldRecords } from "./history";

const main = await testApp();
const { api, app } = main;
afterEach(() => vi.useRealTimers());

test("a call is answered once it is stored, and is queued once, with its words, where nothing else shows", async () => {
  const game = await CallingHost.open(main, adaDriving());
  game.call("  <b>@everyone</b>\n I’m \u202Estuck\0 ");
  expect((await game.report()).calls).toEqual([]);
  await game.hold();
  expect((await game.report()).calls).toEqual([{ id: "1", status: "received" }]);

  const words = "<b>@everyone</b> I’m stuck";
  expect(await game.queue()).toMatchObject([{ code: "called-for-help", character: { id: game.ada }, words }]);
  expect((await game.history()).calls).toMatchObject([{ text: words, status: "received", endedAt: null }]);
  expect((await api.desk.inspect(game.subject)).call).toMatchObject({ text: words });
});

test("an odd call costs the report nothing, and long words are cut", async () => {
  const game = await CallingHost.open(main, adaAsGhost());
  const long = { id: "long", character: "bo", text: "🚕".repeat(5000) };
  game.calls = [null, { id: "", character: game.ada }, { id: "numeric", character: game.ada, text: 7 }, long];
  expect(await game.hold()).toMatchObject({
    accepted: true,
    notes: [expect.stringContaining("calls.0"), expect.stringContaining("calls.1"), expect.stringContaining("calls.2")],
    calls: [{ id: "numeric" }, { id: "long" }],
  });
  expect(await game.queue()).toMatchObject([{ code: "ghost-occupant" }]);
  expect((await api.desk.history({ characterId: "bo" })).calls[0].text).toBe("🚕".repeat(200));
});

test("the host hears that staff have seen a call and closed it, and two who close it make one change", async () => {
  const game = await CallingHost.open(main, adaDriving());
  game.call("let me out");
  await game.hold();
  const [{ id }] = (await game.history()).calls;
  await api.calls.see({ id });
  expect((await game.hold()).calls).toEqual([{ id: "1", status: "staff-told" }]);

  const support = await main.staff("support");
  const receipts = await Promise.all([1, 2].map(() => support.api.calls.close({ id, reason: "In a chase" })));
  expect(receipts.filter(({ change }) => change !== null)).toHaveLength(1);
  expect((await game.hold()).calls).toEqual([{ id: "1", status: "closed" }]);
  expect(await game.queue()).toEqual([]);
  expect(await api.calls.see({ id })).toMatchObject({ status: "closed", closedBy: "Test support" });
  const entry = await app.db.auditEntry.findFirst({ where: { action: "call.close", subjectId: game.ada } });
  expect(entry.reason).toBe("In a chase");
  expect(JSON.stringify(entry)).not.toContain("let me out");
});

test("a call is rescued only once a report confirms the rescue", async () => {
  const game = await CallingHost.open(main, adaDriving());
  game.call();
  await game.hold();
  await api.desk.rescue({ ...game.subject, reason: "Asked" });
  await game.answer("done");
  expect((await game.hold()).calls).toEqual([{ id: "1", status: "received" }]);
  game.now = adaOnFoot();
  expect((await game.hold()).calls).toEqual([{ id: "1", status: "rescued" }]);
  expect(await game.queue()).toEqual([]);
});

test("a later call replaces the first, but not within moments", async () => {
  const game = await CallingHost.open(main, adaDriving());
  game.call("first");
  await game.hold();
  game.call("second");
  expect((await game.hold()).calls).toEqual([{ id: "1", status: "received" }]);
  later(10_000);
  expect((await game.hold()).calls.map(({ status }) => status)).toEqual(["replaced", "received"]);
  expect(await game.queue()).toMatchObject([{ words: "second" }]);
});

test.each([
  ["its player leaves", (game) => void (game.now = { vehicles: [], characters: [] })],
  ["its host restarts", (game) => Object.assign(game, { calls: [] }).restart()],
])("a call lapses a while after %s", async (_name, happen) => {
  const game = await CallingHost.open(main, adaOnFoot());
  game.call();
  await game.hold();
  happen(game);
  await game.hold();
  expect((await game.history()).calls).toMatchObject([{ status: "received" }]);
  later(11_000);
  await game.hold();
  expect((await game.history()).calls).toMatchObject([{ status: "lapsed" }]);
});

test("a call outlasts a restart of Motorpool, though the host no longer sends it, and a closed one stays closed", async () => {
  let instance = await openTestApp();
  onTestFinished(() => instance.app.close());
  const game = await CallingHost.open(instance, adaDriving());
  async function restart() {
    await instance.app.close();
    game.reportTo((instance = await openTestApp(instance.environment)));
    await instance.app.desk.calls.sync();
  }
  game.call("still here");
  await game.hold();
  const calls = game.calls.splice(0);
  await restart();
  await game.hold();
  expect(await game.queue()).toMatchObject([{ words: "still here" }]);

  await instance.api.calls.close({ id: (await game.history()).calls[0].id });
  await restart();
  game.calls = calls;
  expect((await game.hold()).calls).toEqual([{ id: "1", status: "closed" }]);
  expect((await game.history()).calls).toHaveLength(1);
});

test("a player's words go with the other records", async () => {
  const game = await CallingHost.open(main, adaDriving());
  game.call("soon forgotten");
  await game.hold();
  await api.calls.close({ id: (await game.history()).calls[0].id });
  await deleteOldRecords(app.db, Date.now() + (KEPT_FOR_DAYS + 1) * 86_400_000);
  expect((await game.history()).calls).toEqual([]);
});
