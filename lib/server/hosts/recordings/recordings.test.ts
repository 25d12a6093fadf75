import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { HISTORY_KEPT_AT_MOST_MS } from "@/lib/diagnosis/recording/report-history";
import { HIGH_EXIT, rollover } from "@/lib/diagnosis/recording/testing";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { adaAsGhost, adaDriving, OFFSETS } from "@/lib/diagnosis/testing";
import { deleteOldRecords } from "@/lib/server/hosts/desk/history";
import { openTestApp, testApp } from "@/lib/server/testing/app";
import { publishLayout, smallFleet } from "@/lib/server/testing/fleet";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { troubledModels } from "./model-exits";
import { saveRecordings, trimRecordings } from "./recorder";

const main = await testApp();
const { api, app, staff } = main;
afterEach(() => vi.useRealTimers());

const ghostFromZero = (at) => (at < 0 ? adaDriving() : adaAsGhost());

/** A host whose reports are timed in seconds from a finding's start. */
async function scene(instances = [main], header = {}) {
  const [{ api, clientWith }] = instances;
  const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
  const fleet = await smallFleet(api);
  await publishLayout(api, fleet.modelId);
  await fleet.grant(fleet.ada, "Drive");
  const zero = Date.now() + 80_000;
  const key = (code) => ({ hostId: host.id, characterId: fleet.ada, code, at: new Date(zero).toISOString() });
  return {
    ...{ ...fleet, host, key },
    async play(reportAt, from, to, every = 1) {
      for (let at = from; at <= to; at += every) {
        vi.useFakeTimers({ toFake: ["Date"], now: zero + 1000 * at });
        host.api = instances[host.sequence % instances.length].clientWith(host.key).api.host;
        await host.report(recast(reportAt(at), fleet.ada, fleet.vehicleId), header);
        for (const { app } of instances)
          while (app.desk.liveHosts.get(host.id)?.header.sequence !== host.sequence) await new Promise(setImmediate);
      }
    },
    async save(at = 15) {
      for (const { app } of instances) await app.desk.findings.save();
      await Promise.all(instances.map(({ app }) => saveRecordings(app.desk, zero + 1000 * at)));
    },
    replay: async (code) => (await api.replays.ofFinding(key(code))).replay,
  };
}

test("the minute before a finding and the seconds after play at once, and outlast the player and the host's restart", async () => {
  const { host, ada, plate, play, save, replay } = await scene();
  await play(ghostFromZero, -70, 2, 2);
  await play(ghostFromZero, 3, 4);
  await save(4);
  const early = await replay("ghost-occupant");
  expect([early.id, early.frames[0].at, early.frames.at(-1).at]).toEqual([null, -60_000, 4000]);

  await play(ghostFromZero, 6, 12, 2);
  host.bootId = "restarted";
  await play(() => ({ vehicles: [], characters: [] }), 13, 13);
  await save();
  app.desk.liveHosts.forget(host.id);
  const kept = await api.replays.get({ id: (await replay("ghost-occupant")).id });
  expect(kept).toMatchObject({ who: ada, exit: null, characters: [{ name: "Ada" }], vehicles: [{ name: plate }] });
  expect(kept.frames.slice(0, early.frames.length)).toEqual(early.frames);
  expect(kept.frames.at(-1).at).toBe(10_000);
  expect(kept.models[0].appearance.body.boxes).toHaveLength(1);
});

test("the desk's scenario starts before the fault", async () => {
  const { host, ada, play } = await scene();
  await play(rollover, -6, 2);
  const { scenario } = await api.desk.scenario({ hostId: host.id, characterId: ada });
  expect(scenario.steps.map((step) => step.do)).toEqual(expect.arrayContaining(["enter", "placeVehicle", "exit"]));
});

test("a designer gets from the model to the exit's replay, and learns nothing of the player", async () => {
  const { modelId, tag, plate, key, play, save } = await scene();
  await play(rollover, -6, 8);
  await save();
  const designer = (await staff("designer")).api;
  const { items } = await designer.replays.ofModel({ id: modelId });
  const exit = { angles: [0, 0, 180], offset: HIGH_EXIT.exitOffset, isReported: true, seenAt: [0, 64, 90] };
  expect(items).toMatchObject([{ ...exit, overriddenBy: null }]);

  const replay = await designer.replays.get({ id: items[0].id });
  expect(replay).toMatchObject({ isAnonymous: true, who: "player-1", exit: { ...exit, vehicle: "vehicle-1" } });
  expect(replay.frames[0].report.characters).toMatchObject([{ id: "player-1", pawn: { parent: "vehicle-1" } }]);
  expect(JSON.stringify([items, replay])).not.toMatch(new RegExp(`ada-${tag}|Ada|car-${tag}|${plate}`));
  await expect(designer.replays.ofFinding(key("unsafe-position"))).rejects.toMatchObject({ status: 403 });
});

test("a model is named for each player whom its exit failed, for a week or until it is published again", async () => {
  const { modelId, play, save } = await scene();
  await play(rollover, -6, 8);
  await save(25);
  const listed = async (now) => (await troubledModels(app.db, now)).filter(({ model }) => model.id === modelId);
  expect(await app.db.recording.count({ where: { modelId } })).toBeGreaterThan(1);
  expect(await listed(Date.now())).toMatchObject([{ simulated: false, players: 1 }]);
  expect(await listed(Date.now() + 7 * 86_400_000)).toEqual([]);
  await app.db.$executeRaw`UPDATE "LayoutRevision" SET "createdAt" = ${new Date()} WHERE "modelId" = ${modelId}`;
  expect(await listed(Date.now())).toEqual([]);
});

test("a designer is refused a recording that is of no exit", async () => {
  const { play, save, replay } = await scene();
  await play(ghostFromZero, -1, 2);
  await save();
  const { id } = await replay("ghost-occupant");
  await expect((await staff("designer")).api.replays.get({ id })).rejects.toMatchObject({ status: 403 });
  expect((await (await staff("support")).api.replays.get({ id })).isAnonymous).toBe(false);
});

test("where the host reports no offsets, the exit keeps the one that was published then", async () => {
  const { modelId, play, save } = await scene();
  await play((at) => ({ ...rollover(at), vehicles: [{ ...rollover(at).vehicles[0], offsets: undefined }] }), -2, 2);
  await save();
  const { layout } = await api.models.get({ id: modelId });
  const moved = { ...layout, offsets: { ...OFFSETS, exitOffset: [0, 70, 0] } };
  await api.models.publish({ id: modelId, baseRevision: 1, layout: moved, acknowledgeFailures: true });
  const { items } = await api.replays.ofModel({ id: modelId });
  expect(items).toMatchObject([{ offset: OFFSETS.exitOffset, isReported: false, seenAt: [0, 64, 90] }]);
});

test("over the cap the oldest go, simulated ones never push out real ones, and the findings stay", async () => {
  await app.db.recording.deleteMany();
  for (const [id] of app.desk.liveHosts.all()) app.desk.liveHosts.forget(id);
  const scenes = [];
  for (const simulated of [false, false, true, true]) {
    const made = await scene([main], { simulated });
    await made.play(ghostFromZero, -1, 2);
    await made.save();
    app.desk.liveHosts.forget(made.host.id);
    scenes.push(made);
  }
  const { id, size } = await app.db.recording.findFirst({ orderBy: { startedAt: "asc" } });
  const kept = () => Promise.all(scenes.map(async ({ replay }) => (await replay("ghost-occupant")) !== null));
  await trimRecordings(app.db, { real: (2.5 * size) / 1e6, simulated: (1.5 * size) / 1e6 });
  expect(await kept()).toEqual([true, true, false, true]);
  await trimRecordings(app.db, { real: (1.5 * size) / 1e6, simulated: 1 });
  expect(await kept()).toEqual([false, true, false, true]);
  await expect(api.replays.get({ id })).rejects.toThrow(/recording is gone/);
  const historyOf = async ({ ada }) => (await api.desk.history({ characterId: ada })).findings;
  vi.setSystemTime(Date.now() + HISTORY_KEPT_AT_MOST_MS);
  expect(await historyOf(scenes[0])).toMatchObject([{ hasReplay: false }]);
  expect(await historyOf(scenes[1])).toMatchObject([{ hasReplay: true }]);
});

test("a recording is deleted with its record", async () => {
  const { host, play, save } = await scene();
  await play((at) => (at < 3 ? adaAsGhost() : adaDriving()), 0, 4);
  await save();
  const count = () => app.db.recording.count({ where: { hostId: host.id } });
  expect(await count()).toBe(1);
  await deleteOldRecords(app.db, Date.now() + (KEPT_FOR_DAYS + 1) * 86_400_000);
  expect(await count()).toBe(0);
});

test("a hundred findings at once are all recorded, and reports are answered meanwhile", async () => {
  const { host, play, save } = await scene();
  const [car] = adaAsGhost().vehicles;
  const vehicles = Array.from({ length: 100 }, (_, n) => ({
    ...car,
    id: `v${n}`,
    driver: `p${n}`,
    position: [200 * n, 0, 0],
  }));
  const ghosts = () => ({ vehicles, characters: [] });
  await play(ghosts, 0, 2);
  await app.desk.findings.save();
  const order = [];
  await Promise.all([save().then(() => order.push("saved")), play(ghosts, 15, 15).then(() => order.push("answered"))]);
  expect(order).toEqual(["answered", "saved"]);
  expect(await app.db.recording.count({ where: { hostId: host.id } })).toBe(100);
});

test.runIf(main.environment.DATABASE_URL)(
  "reports that alternate between instances make one whole recording",
  async () => {
    const second = await openTestApp(main.environment);
    onTestFinished(() => second.app.close());
    const { host, play, save, replay } = await scene([main, second]);
    await play(ghostFromZero, -3, 3);
    await save();
    expect(await app.db.recording.count({ where: { hostId: host.id } })).toBe(1);
    expect((await replay("ghost-occupant")).frames.map(({ at }) => at / 1000)).toEqual([-3, -2, -1, 0, 1, 2, 3]);
  },
);

test("a backup carries recordings", async () => {
  const own = await openTestApp();
  onTestFinished(() => own.app.close());
  const { play, save, replay } = await scene([own]);
  await play(ghostFromZero, -1, 2);
  await save();
  const before = await replay("ghost-occupant");
  const backup = await (await own.fetch("/backup")).blob();
  await own.app.db.recording.deleteMany();
  await own.api.backups.restore(new File([backup], "backup.gz"));
  expect(await own.api.replays.get({ id: before.id })).toEqual(before);
});
