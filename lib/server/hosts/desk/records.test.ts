// What the desk says of the past: outcomes, episodes, people who have left, and the statistics.
import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { SAME_EPISODE_MS } from "@/lib/diagnosis/queue";
import { adaAsGhost, adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { COMMAND_LIFETIME_MS, CONFIRM_WITHIN_MS } from "@/lib/protocol/commands";
import { dump } from "@/lib/server/backup/dump";
import { restore } from "@/lib/server/backup/restore";
import { openTestApp, testApp } from "@/lib/server/testing/app";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { countFindings } from "./history";
import { startDesk } from "./start";
import { readStatistics } from "./statistics";

const main = await testApp();
const { api, app } = main;
const NOBODY = { vehicles: [], characters: [] };
const walledIn = (more) => adaOnFoot({ footing: "overlapping", ...more });

const later = (ms) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
afterEach(() => vi.useRealTimers());

/** A host with a player and a car that the fleet does not have. */
async function stranger({ api, clientWith } = main) {
  const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
  const who = `Guest-${randomUUID()}`;
  const as = (report) => recast(report, who, `car-${who}`);
  const subject = { hostId: host.id, characterId: who };
  return { host, who, as, subject, rescue: () => api.desk.rescue({ ...subject, reason: "Asked in chat" }) };
}

describe("a rescue's outcome", () => {
  const done = ({ id }) => ({ acknowledgements: [{ id, outcome: "done" }] });
  const audited = async (subjectId) => (await api.audit.list({ subjectId, action: "rescue.end" })).items;
  async function outcomeOf({ id }) {
    await app.desk.commands.sync();
    return api.desk.getRescue({ id });
  }

  const frozen = adaOnFoot({ state: "Entering" });
  const standing = adaOnFoot({ state: undefined, footing: undefined });
  test.each([
    ["failed", "still stuck getting in", frozen, frozen, /Stuck getting in or out/],
    ["unconfirmed", "a pawn on foot that never moved", standing, standing, /reports cannot show it/],
    ["left", "someone who stayed stuck and quit", walledIn(), NOBODY, /the player left/],
  ])("is %s for %s, also in the audit log", async (status, _name, before, after, why) => {
    const { host, who, as, rescue } = await stranger();
    await host.hold(as(before));
    const sent = await rescue();
    await host.report(as(before), done(sent));
    await host.report(as(before));
    later(CONFIRM_WITHIN_MS + 1000);
    await host.report(as(after));
    expect(await outcomeOf(sent)).toMatchObject({ status, detail: expect.stringMatching(why) });
    expect(await audited(who)).toMatchObject([{ summary: expect.stringMatching(why), after: { status } }]);
  });

  test("a late answer replaces “expired”, beside a newer command, and only from the command's own host", async () => {
    const { host, who, as, rescue } = await stranger();
    await host.report(as(adaAsGhost()));
    const sent = await rescue();
    later(2 * COMMAND_LIFETIME_MS);
    app.desk.commands.expire(Date.now());
    await (await stranger()).host.report(NOBODY, { ...done(sent), bootId: host.bootId });
    expect(await outcomeOf(sent)).toMatchObject({ status: "expired" });

    const second = await rescue();
    await host.report(NOBODY, done(sent));
    expect(await outcomeOf(sent)).toMatchObject({ status: "acknowledged", acknowledgedAt: expect.any(String) });
    await host.report(NOBODY);
    expect(await outcomeOf(sent)).toMatchObject({ status: "confirmed" });
    expect(await outcomeOf(second)).toMatchObject({ status: "sent" });
    expect((await audited(who)).map(({ summary }) => summary)).toEqual([
      expect.stringContaining("after a late answer"),
      expect.stringContaining("expired"),
    ]);
  });

  test.each([
    ["revokeKey", "its key was revoked", 409],
    ["remove", "it was removed", 404],
  ])("after %s an open command ends, and no other is taken", async (action, why, status) => {
    const { host, as, rescue, subject } = await stranger();
    await host.hold(as(adaAsGhost()));
    const sent = await rescue();
    await api.hosts[action]({ id: host.id });
    expect(await outcomeOf(sent)).toMatchObject({ status: "cancelled", detail: expect.stringContaining(why) });
    await expect(rescue()).rejects.toMatchObject({ status });
    if (action === "revokeKey")
      expect((await api.desk.inspect(subject)).host).toMatchObject({ supports: [], revoked: true });
  });

  test("a host that takes no commands is not said to have /bring for someone offline", async () => {
    const { host, as, rescue } = await stranger();
    await host.report(as(adaAsGhost()), { supports: [] });
    await expect(rescue()).rejects.toThrow(/They are offline. Staff have no command/);
  });
});

describe("search", () => {
  const found = async (search, hostId) => (await api.desk.search({ search, hostId })).past;

  test("someone who is not in the fleet is found after leaving, by what the host called them", async () => {
    const { host, who, as } = await stranger();
    await host.hold(as(walledIn({ name: "Zoë Wanderer", steamId: "76561190000000042" })));
    await app.desk.findings.save();
    expect(await found("wanderer")).toEqual([]);
    await host.report(NOBODY);
    await app.desk.findings.save();

    const character = { id: who, name: "Zoë Wanderer", known: false };
    for (const search of [who, "wanderer ZOE", "76561190000000042"])
      expect(await found(search, host.id)).toMatchObject([{ character, host: { id: host.id } }]);
    expect(await found("wanderer", (await stranger()).host.id)).toEqual([]);
    await api.hosts.remove({ id: host.id });
    expect(await found("wanderer")).toMatchObject([{ character }]);
    expect(await api.desk.history({ characterId: who })).toMatchObject({ character, findings: [{}] });
  });

  test("a note written just after they left keeps their name, and one about an unheard-of id is found by it", async () => {
    const { host, who, as } = await stranger();
    for (const report of [adaOnFoot({ name: "Pim Passerby" }), NOBODY]) await host.report(as(report));
    expect(await found("passerby")).toEqual([]);
    const { summary } = await api.desk.addNote({ characterId: who, text: "Left in a huff." });
    expect(summary).toBe("Wrote a note about Pim Passerby.");
    expect(await found("passerby")).toMatchObject([{ character: { id: who } }]);

    await api.desk.addNote({ characterId: "Unheard_Of", text: "Asked on Discord." });
    expect(await found("unheard_of")).toMatchObject([{ character: { id: "Unheard_Of" }, host: null }]);
  });

  test("it says how many match, and keeps to the chosen host", async () => {
    const [one, two] = [await stranger(), await stranger()];
    const [walker] = adaOnFoot().characters;
    const crowd = (size) => ({
      vehicles: [],
      characters: Array.from({ length: size }, (_, n) => ({ ...walker, id: `extra ${n}` })),
    });
    await one.host.report(crowd(40));
    await two.host.report(crowd(2));
    const all = await api.desk.search({ search: "extra" });
    expect([all.characters.length, all.totals.characters]).toEqual([30, 42]);
    expect(await api.desk.search({ search: "extra", hostId: two.host.id })).toMatchObject({
      totals: { characters: 2 },
    });
  });

  test.each(["aj2207", "AJ 2207", "aj–2207", "AJ.2207"])("“%s” finds AJ-2207", async (search) => {
    const { host } = await stranger();
    await host.report(recast(adaDriving(), "driver", "AJ-2207"));
    expect((await api.desk.search({ search, hostId: host.id })).characters).toHaveLength(1);
  });
});

describe("an episode", () => {
  test("a fault that flaps has one record with its first start, and a later one has another", async () => {
    const { host, who, as } = await stranger();
    const findings = async () => {
      await app.desk.findings.save();
      return (await api.desk.history({ characterId: who })).findings;
    };
    await host.hold(as(walledIn()));
    const [{ startedAt }] = await findings();
    for (let flap = 0; flap < 3; flap++) {
      await host.report(as(adaOnFoot()));
      later(10_000);
      await host.report(as(adaOnFoot()));
      expect(await findings()).toMatchObject([{ startedAt, endedAt: expect.any(String) }]);
      await host.hold(as(walledIn()));
      expect(await findings()).toMatchObject([{ startedAt, endedAt: null }]);
    }
    await host.report(as(adaOnFoot()));
    later(SAME_EPISODE_MS + 1000);
    await host.report(as(adaOnFoot()));
    await host.hold(as(walledIn()));
    expect(await findings()).toMatchObject([{ endedAt: null }, { startedAt }]);
  });

  test("it outlasts a restart of Motorpool that comes between two flaps", async () => {
    const first = await openTestApp();
    const stopFirst = await startDesk(first.app);
    const { host, who, as } = await stranger(first);
    await host.hold(as(walledIn()));
    await host.report(as(adaOnFoot()));
    await stopFirst();
    const [{ startedAt }] = (await first.api.desk.history({ characterId: who })).findings;
    await first.app.close();

    later(2 * SAME_EPISODE_MS);
    const second = await openTestApp(first.environment);
    const stopSecond = await startDesk(second.app);
    onTestFinished(() => stopSecond().then(() => second.app.close()));
    host.api = second.clientWith(host.key).api.host;
    await host.report(as(adaOnFoot()));
    await host.hold(as(walledIn()));
    await second.app.desk.findings.save();
    expect((await second.api.desk.history({ characterId: who })).findings).toMatchObject([
      { startedAt, endedAt: null },
    ]);
  });
});

describe("statistics", () => {
  const now = Date.parse("2021-03-29T12:00:00Z");
  const read = (query) => readStatistics(app.db, { days: 3, zone: "UTC", simulated: false, ...query }, now);

  test("they count by the viewer's days, by cause and by how long, with simulated hosts apart", async () => {
    const { host } = await stranger();
    await app.db.findingRecord.deleteMany();
    const record = (at, seconds, more) => ({
      ...{
        hostId: host.id,
        bootId: "b",
        simulated: false,
        characterId: "ada",
        code: "unsafe-position",
        cause: "overlapping",
      },
      startedAt: new Date(at),
      endedAt: seconds === null ? null : new Date(Date.parse(at) + seconds * 1000),
      ...more,
    });
    await app.db.findingRecord.createMany({
      data: [
        record("2021-03-27T18:14:59Z", 10),
        record("2021-03-27T18:15:00Z", 30),
        // Berlin's clocks went forward that night.
        record("2021-03-27T23:00:00Z", 120, { code: "unavailable", cause: null }),
        record("2021-03-28T22:00:00Z", null),
        record("2021-03-28T09:00:00Z", 5, { code: "access-lapsed" }),
        record("2021-03-28T10:00:00Z", 5, { simulated: true }),
      ],
    });
    const byDay = async (query) => (await read(query)).days.map(({ count }) => count);
    expect(await byDay()).toEqual([3, 1, 0]);
    expect(await byDay({ zone: "Europe/Berlin" })).toEqual([2, 1, 1]);
    expect(await byDay({ zone: "Asia/Kathmandu" })).toEqual([1, 2, 1]);
    expect(await byDay({ simulated: true })).toEqual([0, 1, 0]);
    expect(await read()).toMatchObject({
      total: { count: 4, open: 1, seconds: 160, lasted: [1, 1, 1, 0] },
      days: [{ date: "2021-03-27" }, { date: "2021-03-28" }, { date: "2021-03-29" }],
      causes: [
        { code: "unsafe-position", cause: "overlapping", count: 3 },
        { code: "unavailable", cause: null, seconds: 120 },
      ],
    });

    await app.db.findingRecord.updateMany({
      where: { endedAt: null },
      data: { endedAt: new Date("2021-03-28T22:10:00Z") },
    });
    await app.db.findingRecord.deleteMany({ where: { code: "unavailable" } });
    expect((await read()).total).toEqual({ count: 3, open: 0, seconds: 640, lasted: [1, 1, 0, 1] });
  });

  test("a player who is stuck twice is one player, and a restore counts nothing twice", async () => {
    const own = await openTestApp();
    onTestFinished(() => own.app.close());
    const { host, as } = await stranger(own);
    await host.hold(as(walledIn()));
    await host.hold(as(adaDriving({ exitRefusal: { reason: "blocked" } })));
    await own.app.desk.findings.save();
    const figures = () => Promise.all([own.api.desk.statistics({}), own.api.desk.counts({})]);
    const before = await figures();
    expect(before).toMatchObject([{ players: 1, total: { count: 2, open: 1 } }, { items: [{ count: 1 }] }]);

    const chunks = [];
    await dump(own.app.db, async (bytes) => void chunks.push(...(await Readable.from(bytes).toArray())));
    await restore(
      { store: own.app.store, caller: { id: null, name: "Test" } },
      new Blob(chunks),
      own.app.settings.dataFolder,
    );
    expect(await readStatistics(own.app.db, { days: 14, zone: "UTC", simulated: false }, Date.now())).toEqual(
      before[0],
    );
    expect(await countFindings(own.app.db)).toEqual(before[1].items);
  });
});
