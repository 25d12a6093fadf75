import { afterAll, afterEach, expect, test, vi } from "vitest";
import { adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { openTestApp, testApp } from "@/lib/server/testing/app";
import { CallingHost, later } from "@/lib/server/testing/calling-host";
import { RuleRunner } from "./runner";

const PATIENT = { timeout: 30_000 };
const one = await testApp();
const two = await openTestApp(one.environment);
afterAll(() => two.app.close());
afterEach(() => vi.useRealTimers());

async function caughtUp({ host }) {
  for (const { app } of [one, two])
    await vi.waitUntil(() => app.desk.liveHosts.get(host.id)?.header.sequence === host.sequence, PATIENT);
}

test("two instances send each of a crowd's rescues once, also when the first has failed already", async () => {
  const [wedged] = adaOnFoot({ footing: "overlapping" }).characters;
  const characters = Array.from({ length: 20 }, (_, index) => ({
    ...wedged,
    id: `wedged-${index}`,
    pawn: { position: [index * 100, 0, 0], parent: null },
  }));
  const game = await CallingHost.open(one, { vehicles: [], characters });
  const hostId = game.host.id;
  await game.hold();
  await one.api.rules.set({ hostId, code: "unsafe-position", mode: "after", seconds: 5 });
  later(5000);
  await game.report();
  await caughtUp(game);

  const runBoth = () => Promise.all([one, two].map(({ app }) => new RuleRunner(app.store, app.desk).run()));
  await runBoth();
  await one.app.desk.commands.sync();
  await game.answer("refused");
  await one.app.desk.commands.sync();
  await caughtUp(game);
  await runBoth();
  const commands = await two.app.db.hostCommand.findMany({ where: { hostId } });
  expect(commands.map(({ characterId }) => characterId).sort()).toEqual(characters.map(({ id }) => id).sort());
  expect(new Set(commands.map(({ status }) => status))).toEqual(new Set(["failed"]));
  expect(await two.app.db.auditEntry.count({ where: { action: "rescue.send" } })).toBe(characters.length);
});

test("an instance that waited for its turn sees that the rule was switched off", async () => {
  const game = await CallingHost.open(one, adaOnFoot({ footing: "overlapping" }));
  const rule = { hostId: game.host.id, code: "unsafe-position" };
  await game.hold();
  await one.api.rules.set({ ...rule, mode: "after", seconds: 5 });
  later(5000);
  await game.report();

  const { store, desk } = one.app;
  const { inTurn } = store;
  vi.spyOn(store, "inTurn").mockImplementationOnce(async (job) => {
    await two.api.rules.set({ ...rule, mode: "staff" });
    return inTurn(job);
  });
  await new RuleRunner(store, desk).run();
  expect((await one.api.rules.list(rule)).items.filter(({ mode }) => mode !== "staff")).toEqual([]);
  expect((await game.history()).rescues).toEqual([]);
});

test("a call that reaches both instances is one call, which either can close", async () => {
  const game = await CallingHost.open(one, adaDriving());
  game.call("help");
  for (const instance of [one, two]) {
    game.reportTo(instance);
    await game.report();
  }
  await game.hold();
  await caughtUp(game);
  game.reportTo(one);
  expect(await game.queue()).toMatchObject([{ words: "help" }]);

  const { calls } = await game.history();
  expect(calls).toHaveLength(1);
  await two.api.calls.close({ id: calls[0].id });
  await expect.poll(async () => (await game.report()).calls, PATIENT).toEqual([{ id: "1", status: "closed" }]);
});
