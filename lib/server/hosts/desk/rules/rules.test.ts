import { afterEach, describe, expect, test, vi } from "vitest";
import { HOUR_MS, RULE_LIMITS } from "@/lib/diagnosis/rules";
import { adaAsGhost, adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { testApp } from "@/lib/server/testing/app";
import { CallingHost, later } from "@/lib/server/testing/calling-host";

const main = await testApp();
const { api, app } = main;
afterEach(() => vi.useRealTimers());

const WEDGED = adaOnFoot({ footing: "overlapping" });
const FREED = adaOnFoot({ pawn: { position: [900, 0, 0], parent: null } });

async function withRule(now, code, mode, seconds = undefined) {
  const game = await CallingHost.open(main, now);
  await api.rules.set({ hostId: game.host.id, code, mode, seconds });
  await game.hold();
  return game;
}

async function commandsAfter(game, ms) {
  later(ms);
  return (await game.hold()).commands;
}

describe("a rule", () => {
  test("is off until an admin sets it", async () => {
    const game = await CallingHost.open(main, WEDGED);
    game.call();
    await game.hold();
    expect(await commandsAfter(game, HOUR_MS)).toEqual([]);
    const { items } = await api.rules.list({ hostId: game.host.id });
    expect(new Set(items.map(({ mode }) => mode))).toEqual(new Set(["staff"]));
  });

  test("rescues after its wait, once, and is named in the audit log", async () => {
    const game = await withRule(WEDGED, "unsafe-position", "after", 30);
    expect(await commandsAfter(game, 25_000)).toEqual([]);
    const [command] = await commandsAfter(game, 5000);
    expect(command).toMatchObject({ kind: "rescue", character: game.ada, expiresIn: 10 });
    await game.answer("done");
    game.now = FREED;
    await game.hold();
    expect((await game.history()).rescues).toMatchObject([
      { sentBy: "Motorpool", rule: "unsafe-position", status: "confirmed" },
    ]);
    expect(await app.db.auditEntry.findFirst({ where: { action: "rescue.send", subjectId: game.ada } })).toMatchObject({
      actorId: null,
      reason: "By the rule “Stuck in the map: rescue after 30 s”.",
    });
    expect((await api.rules.list({ hostId: game.host.id })).items).toContainEqual(
      expect.objectContaining({ code: "unsafe-position", sent: 1, failed: 0 }),
    );
  });

  test("that waits to be asked needs both the finding and a call about it", async () => {
    const game = await withRule(FREED, "unsafe-position", "asked");
    game.call("the police are after me");
    await game.hold();
    expect(await commandsAfter(game, 60_000)).toEqual([]);
    game.now = WEDGED;
    expect(await commandsAfter(game, 1000)).toEqual([]);
    game.call("now I really am");
    expect(await commandsAfter(game, 1000)).toHaveLength(1);
  });

  test("frees a ghost's seat, and does not move a player who is elsewhere", async () => {
    const game = await withRule(adaOnFoot({}, { driver: "ada" }), "ghost-occupant", "after", 1);
    expect(await commandsAfter(game, 1000)).toMatchObject([
      { kind: "free-seat", seat: { vehicle: game.car, seat: "Driver" } },
    ]);
  });

  test("does nothing on a stale report, nor where the host lacks the command", async () => {
    const game = await withRule(adaAsGhost(), "ghost-occupant", "after", 30);
    later(30_000);
    await game.report();
    later(6000);
    await game.upkeep();
    expect((await game.history()).rescues).toEqual([]);
    game.host.supports = ["rescue"];
    expect(await commandsAfter(game, 0)).toEqual([]);
    game.host.supports = ["free-seat"];
    expect(await commandsAfter(game, 0)).toHaveLength(1);
  });

  test("hands a failure to staff, and does not try again", async () => {
    const game = await withRule(WEDGED, "unsafe-position", "after", 1);
    await commandsAfter(game, 1000);
    await game.answer("refused");
    expect(await commandsAfter(game, 2 * HOUR_MS)).toEqual([]);
    expect(await game.queue()).toMatchObject([{ code: "unsafe-position", setback: "failed" }]);
    expect(await api.desk.rescue({ ...game.subject, reason: "By hand" })).toMatchObject({ rule: null, joined: false });
  });

  test("rescues one player only so often in an hour", async () => {
    const game = await withRule(WEDGED, "unsafe-position", "after", 1);
    for (let count = 0; count < RULE_LIMITS.attemptsPerHour; count++) {
      expect(await commandsAfter(game, 1000)).toHaveLength(1);
      await game.answer("done");
      game.now = FREED;
      await game.hold();
      game.now = WEDGED;
      await commandsAfter(game, 60_000);
    }
    expect(await commandsAfter(game, 1000)).toEqual([]);
    expect(await game.queue()).toMatchObject([{ setback: "limit" }]);
    expect(await commandsAfter(game, HOUR_MS)).toHaveLength(1);
  });

  test("leaves a driver alone who has driven on since their exit was refused", async () => {
    const at = (x, refusedAt) => ({
      ...adaDriving(
        { exitRefusal: { reason: "blocked", at: refusedAt }, pawn: { position: [x + 10, 16, 12], parent: "car" } },
        { position: [x, 0, 0] },
      ),
      time: refusedAt + 1,
    });
    const game = await withRule(at(0, 99), "exit-blocked", "after", 10);
    game.now = at(500, 99);
    await game.hold();
    expect(await commandsAfter(game, 20_000)).toEqual([]);
    game.now = at(500, 130);
    expect(await commandsAfter(game, 0)).toHaveLength(1);
  });
});

describe("choosing a rule", () => {
  const newHost = async () => (await api.hosts.create({ name: crypto.randomUUID() })).id;

  test("is for admins, is audited, and overwrites nothing unseen", async () => {
    const rule = { hostId: await newHost(), code: "falling", mode: "after", seconds: 5, version: 0 };
    await expect((await main.staff("support")).api.rules.set(rule)).rejects.toMatchObject({ status: 403 });
    const { change, summary } = await api.rules.set(rule);
    expect(summary).toMatch(/falling through the map” on .*: rescue after 5 s\.$/);
    await expect(api.rules.set({ ...rule, mode: "staff" })).rejects.toMatchObject({
      code: "EDIT_CONFLICT",
      data: { current: { seconds: 5, version: change } },
    });
    expect((await api.rules.set(rule)).change).toBeNull();
    await api.rules.set({ ...rule, mode: "staff", version: change });
    expect((await api.rules.list(rule)).items.find(({ code }) => code === "falling")).toMatchObject({
      mode: "staff",
      seconds: null,
    });
  });

  test.each([
    [{ code: "called-for-help", mode: "asked" }, "A call alone moves nobody"],
    [{ code: "access-lapsed", mode: "after", seconds: 5 }, "not stuck"],
    [{ code: "falling", mode: "after" }, "how many seconds"],
    [{ code: "falling", mode: "after", seconds: 0 }, "from 1 to"],
  ])("refuses %o", async (choice, message) => {
    await expect(api.rules.set({ hostId: await newHost(), ...choice })).rejects.toThrow(message);
  });

  test("shows first what it would have done in the last week", async () => {
    const hostId = await newHost();
    const start = Date.now() - 24 * HOUR_MS;
    const at = (seconds) => new Date(start + seconds * 1000);
    const common = { hostId, bootId: "boot", simulated: false };
    const finding = (characterId, from, lasts, more = {}) => ({
      ...{ ...common, characterId, code: "falling", startedAt: at(from), endedAt: at(from + lasts) },
      ...more,
    });
    await app.db.findingRecord.createMany({
      data: [
        finding("brief", 0, 5),
        finding("helped", 0, 100, { rescued: true }),
        finding("too-old", -7 * 86_400, 100),
        finding("other", 0, 100, { code: "off-seat" }),
        ...[200, 400, 600, 800].map((from) => finding("jumper", from, 20)),
      ],
    });
    const call = (characterId, time) => ({
      ...common,
      characterId,
      reportedId: characterId,
      text: "",
      calledAt: at(time),
    });
    await app.db.helpCall.createMany({ data: [call("helped", 40), call("brief", 30), call("jumper", 100)] });

    expect(await api.rules.preview({ hostId, code: "falling", mode: "after", seconds: 10 })).toMatchObject({
      findings: 6,
      commands: 4,
      players: 2,
      overLimit: 1,
      endedUnaided: 3,
      secondsSaved: 120,
    });
    expect(await api.rules.preview({ hostId, code: "falling", mode: "asked" })).toMatchObject({
      commands: 1,
      latest: [{ character: { id: "helped" }, at: at(40).toISOString(), secondsSaved: 60 }],
    });
  });
});
