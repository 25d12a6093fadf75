import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { COMMAND_LIFETIME_MS, CONFIRM_WITHIN_MS } from "@/lib/protocol/commands";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { adaAsGhost, adaDriving, adaOnFoot, OFFSETS } from "@/lib/diagnosis/testing";
import { runScenario } from "@/lib/sandbox/run/run";
import { startDemoHost } from "@/lib/server/demo/demo-host";
import { openTestApp, testApp } from "@/lib/server/testing/app";
import { publishLayout, smallFleet } from "@/lib/server/testing/fleet";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { deleteOldRecords } from "./history";
import { startDesk } from "./start";

const main = await testApp();
const { api, app, fetch, staff } = main;
const PATIENT = { timeout: 60_000 };
const DAY_MS = 86_400_000;
const AS_SHIPPED = { state: undefined, stateSince: undefined, input: undefined, exitRefusal: undefined };

const later = (ms) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
afterEach(() => vi.useRealTimers());

/** A host, and a fleet in which Ada may drive the car. `as` puts their ids into a report. */
async function scene({ api, clientWith } = main) {
  const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
  const fleet = await smallFleet(api);
  const drive = await fleet.grant(fleet.ada, "Drive");
  const subject = { hostId: host.id, characterId: fleet.ada };
  return {
    ...{ ...fleet, host, drive, subject },
    as: (report) => recast(report, fleet.ada, fleet.vehicleId),
    view: async () => (await api.desk.board()).hosts.find(({ id }) => id === host.id),
    rescue: (more = {}, by = api) => by.desk.rescue({ ...subject, reason: "Asked in chat", ...more }),
  };
}

async function statusOf({ id }) {
  await app.desk.commands.sync();
  return api.desk.getRescue({ id });
}

describe("reports", () => {
  test("the board shows who sits where, by the fleet's names, and unknown ids as they are", async () => {
    const { host, as, view, plate } = await scene();
    expect(await view()).toMatchObject({ age: null, pulse: null });
    await host.report(as(adaDriving({}, { passenger: "stranger" })));
    expect(await view()).toMatchObject({
      pulse: { players: 1, vehicles: 1, blindSpots: [] },
      rides: [
        {
          name: plate,
          Driver: { name: "Ada", known: true, ghost: false },
          Passenger: { name: "stranger", known: false, ghost: true },
        },
      ],
    });
  });

  test("late and repeated reports are ignored, and a restart starts afresh", async () => {
    const { host, as, view } = await scene();
    await host.report(as(adaDriving()), { sequence: 50 });
    for (const sequence of [50, 49]) expect((await host.report(as(adaOnFoot()), { sequence })).accepted).toBe(false);
    expect((await view()).rides).toHaveLength(1);
    expect((await host.report(as(adaOnFoot()), { bootId: "second", sequence: 0 })).accepted).toBe(true);
    expect((await host.report(as(adaDriving()), { sequence: 51 })).accepted).toBe(false);
    expect(await view()).toMatchObject({ pulse: { bootId: "second" }, rides: [] });
  });

  test("a blip is not queued, and what lasts is", async () => {
    const { host, as, view } = await scene();
    for (const report of [adaAsGhost(), adaAsGhost(), adaDriving(), adaAsGhost(), adaAsGhost()]) {
      await host.report(as(report));
      expect((await view()).queue).toEqual([]);
    }
    await host.report(as(adaAsGhost()));
    expect((await view()).queue).toMatchObject([{ code: "ghost-occupant", character: { name: "Ada" } }]);
  });

  test("a report without the optional facts gives “cannot tell”", async () => {
    const { host, as, view, subject } = await scene();
    await host.hold(as(adaDriving(AS_SHIPPED)));
    const blind = ["unavailable", "stuck-in-handoff", "exit-blocked", "double-authority"];
    expect((await view()).pulse.blindSpots).toEqual(blind);
    expect(await api.desk.inspect(subject)).toMatchObject({ findings: [], cannotTell: blind.toSorted() });
  });

  test("a revocation flags whoever is in the seat", async () => {
    const { host, as, view, drive } = await scene();
    await host.hold(as(adaDriving()));
    expect((await view()).queue).toEqual([]);
    await api.grants.revoke({ id: drive.id });
    await view();
    await host.hold(as(adaDriving()));
    expect((await view()).queue).toMatchObject([{ code: "access-lapsed" }]);
  });

  test("a member of the owning group may sit there, until the vehicle is impounded", async () => {
    const { host, as, view, tag, vehicleId: id, owner, ada } = await scene();
    const { id: groupId } = await api.groups.create({ name: `Police ${tag}` });
    await api.groups.addMembers({ id: groupId, characterIds: [ada] });
    async function queue() {
      await view();
      await host.hold(as(adaDriving()));
      return (await view()).queue;
    }
    const affected = async (ending) => (await api.desk.affected(ending)).items.map(({ character }) => character.id);
    await host.hold(as(adaDriving()));
    expect(await affected({ vehicleId: id, newOwnerGroupId: groupId })).toEqual([]);

    await api.vehicles.transfer({ id, ownerGroupId: groupId, expectedOwnerId: owner });
    expect(await queue()).toEqual([]);
    expect(await affected({ vehicleId: id, keepsOwner: true, keepsOwningGroup: true })).toEqual([]);
    expect(await affected({ characterIds: [ada], keepsOwner: true })).toEqual([ada]);
    expect(await affected({ groupId, withItsVehicles: true })).toEqual([ada]);

    await api.vehicles.impound({ id, reason: "Evidence" });
    expect(await queue()).toMatchObject([{ code: "access-lapsed" }]);
    await api.vehicles.releaseImpound({ id });
    expect(await queue()).toEqual([]);
  });

  test("offsets that differ from the published ones are shown to designers", async () => {
    const { host, as, modelId, plate } = await scene();
    await publishLayout(api, modelId);
    const designer = (await staff("designer")).api;
    await host.report(as(adaDriving()));
    expect((await designer.desk.drift({ modelId })).items).toEqual([]);
    await host.report(as(adaDriving({}, { offsets: { ...OFFSETS, exitOffset: [0, 40, 0] } })));
    expect((await designer.desk.drift({ modelId })).items).toMatchObject([
      { offset: "exitOffset", distance: 24, vehicles: [{ name: plate }] },
    ]);
  });

  test("the stream tells support of a report, and not designers", async () => {
    const { host, as } = await scene();
    const streams = [await (await staff("support")).fetch("/events"), await (await staff("designer")).fetch("/events")];
    await host.report(as(adaDriving()));
    await api.hosts.rename({ id: host.id, name: `${host.name} renamed` });
    const heard = streams.map(async ({ body }) => {
      let text = "";
      for await (const chunk of body.pipeThrough(new TextDecoderStream()))
        if ((text += chunk).includes("host.rename")) break;
      return text.includes('"topic":"report"');
    });
    expect(await Promise.all(heard)).toEqual([true, false]);
  });

  test("a stream that nobody reads is cut off, and not buffered for ever", async () => {
    const { host } = await scene();
    const unread = await fetch("/events");
    const crowd = (round) => ({
      characters: [],
      vehicles: Array.from({ length: 1000 }, (_, index) => ({
        ...adaDriving({}, { offsets: undefined }).vehicles[0],
        id: `${round} ${index}`.padEnd(128, "x"),
      })),
    });
    for (let round = 0; round < 5; round++) await host.report(crowd(round));
    await expect(unread.text()).rejects.toThrow(/fell too far behind/);
    await api.hosts.remove({ id: host.id });
  });
});

describe("looking someone up", () => {
  test("search finds a player with no finding by name, Steam ID or plate, and an empty vehicle by plate", async () => {
    const { host, as, ada, plate } = await scene();
    await api.characters.update({ id: ada, name: "Zoë Quill", steamId: "76561198012345678" });
    await host.report(as(adaDriving()));
    for (const search of ["quill ZOE", "76561198012345678", plate.toLowerCase()])
      expect((await api.desk.search({ search })).characters).toMatchObject([{ character: { id: ada }, findings: [] }]);
    await host.report(as(adaOnFoot()));
    expect(await api.desk.search({ search: plate })).toMatchObject({
      characters: [],
      emptyVehicles: [{ vehicle: { name: plate } }],
    });
  });

  test("a vehicle's and a character's pages get their occupancy, and the inspector the latest changes", async () => {
    const { host, as, ada, vehicleId, subject } = await scene();
    for (const report of [adaOnFoot(), adaDriving()]) await host.report(as(report));
    await host.hold(as(adaAsGhost()));
    expect((await api.desk.ofVehicle({ id: vehicleId })).items).toMatchObject([{ vehicle: { Driver: { id: ada } } }]);
    expect((await api.desk.ofCharacter({ id: ada })).items).toMatchObject([
      { connected: false, seats: [{ seat: "Driver", ghost: true }], findings: ["ghost-occupant"] },
    ]);
    const { timeline } = await api.desk.inspect(subject);
    expect(timeline.map(({ kind }) => kind)).toEqual(["seat-taken", "attached", "state", "disconnected"]);
  });

  test("a change warns only if it takes away every right to a seat that someone is in", async () => {
    const { host, as, ada, bo, vehicleId, drive, tag } = await scene();
    await host.report(as(adaDriving()));
    const affects = async (ending) => (await api.desk.affected(ending)).items.some((it) => it.character.id === ada);
    const grants = { ids: [drive.id] };
    expect(await affects({ grants })).toBe(true);
    expect(await affects({ grants, keepsLevel: "Passenger" })).toBe(true);
    expect(await affects({ grants, keepsLevel: "Drive" })).toBe(false);
    expect(await affects({ vehicleId, newOwnerId: bo })).toBe(true);
    expect(await affects({ vehicleId, newOwnerId: ada })).toBe(false);
    expect(await affects({ characterIds: [bo] })).toBe(false);

    const { id: groupId } = await api.groups.create({ name: tag });
    await api.groups.addMembers({ id: groupId, characterIds: [ada] });
    await api.grants.create({ vehicleId, groupId, level: "Drive" });
    expect(await affects({ grants })).toBe(false);
    expect(await affects({ groupId })).toBe(false);
    expect(await affects({ vehicleId, keepsOwner: true })).toBe(true);
  });

  test("the moment becomes a scenario that ends in the same finding", async () => {
    const { host, as, ada, modelId, subject } = await scene();
    await publishLayout(api, modelId);
    await host.hold(as(adaAsGhost()));
    const { scenario, notes } = await api.desk.scenario(subject);
    expect(runScenario(scenario).findings).toEqual([{ who: ada, code: "ghost-occupant" }]);
    expect(notes[0]).toMatch(/no map/);
  });
});

describe("rescue", () => {
  const done = ({ id }) => ({ acknowledgements: [{ id, outcome: "done" }] });

  test("it is delivered until acknowledged, confirmed only by a later report, and audited", async () => {
    const { host, as, ada, vehicleId, rescue } = await scene();
    await host.report(as(adaAsGhost()));
    const sent = await rescue();
    const assumes = { bootId: host.bootId, seats: [{ vehicle: vehicleId, seat: "Driver" }], attachedTo: null };
    for (let time = 0; time < 2; time++)
      expect((await host.report(as(adaAsGhost()))).commands).toMatchObject([{ id: sent.id, character: ada, assumes }]);

    expect((await host.report(as(adaOnFoot()), done(sent))).commands).toEqual([]);
    expect((await statusOf(sent)).status).toBe("acknowledged");
    await host.report(as(adaOnFoot()));
    expect((await statusOf(sent)).status).toBe("confirmed");
    expect((await api.audit.list({ limit: 2 })).items).toMatchObject([
      { summary: `The rescue of Ada on ${host.name} was confirmed by a later report.`, after: { command: sent.id } },
      { action: "rescue.send", reason: "Asked in chat" },
    ]);
  });

  test("two staff at once make one command, with no finding needed", async () => {
    const { host, as, rescue } = await scene();
    await host.report(as(adaDriving()));
    const colleague = (await staff("support")).api;
    const both = await Promise.all([rescue(), rescue({}, colleague)]);
    expect(both.map(({ joined }) => joined).sort()).toEqual([false, true]);
    expect((await host.report(as(adaDriving()))).commands).toMatchObject([{ id: both[0].id }]);
    expect(both[1].id).toBe(both[0].id);
  });

  test("a seat can be freed by itself", async () => {
    const { host, as, rescue, vehicleId } = await scene();
    await host.report(as(adaAsGhost()));
    const seat = { vehicle: vehicleId, seat: "Driver" };
    await expect(rescue({ seat: { ...seat, seat: "Passenger" } })).rejects.toMatchObject({ status: 409 });
    await rescue({ seat });
    expect((await host.report(as(adaAsGhost()))).commands).toMatchObject([{ kind: "free-seat", seat }]);
  });

  test("it is not sent without a reason, on an old view, or to a host that takes no commands", async () => {
    const { host, as, rescue, ada } = await scene();
    await host.report(as(adaDriving()));
    await expect(rescue({ reason: " " })).rejects.toMatchObject({ status: 400 });
    await expect(rescue({ assumes: { bootId: host.bootId, seats: [], attachedTo: null } })).rejects.toThrow(/changed/);
    await host.report(as(adaOnFoot()), { supports: [] });
    await expect(rescue()).rejects.toThrow(`/bring or /tp with the id ${ada}`);
    expect((await api.desk.history({ characterId: ada })).rescues).toEqual([]);
  });

  test.each([
    [
      "fails if the host refuses",
      ({ host, ghost, sent }) =>
        host.report(ghost, { acknowledgements: [{ id: sent.id, outcome: "refused", detail: "Busy." }] }),
      { status: "failed", detail: "The game server refused. Busy." },
    ],
    [
      "fails, undelivered, if the host restarts",
      async ({ host, ghost }) => expect((await host.report(ghost, { bootId: "second" })).commands).toEqual([]),
      { status: "failed", detail: expect.stringContaining("restarted") },
    ],
    [
      "fails if later reports belie the acknowledgement",
      async ({ host, ghost, sent }) => {
        await host.report(ghost, done(sent));
        later(CONFIRM_WITHIN_MS + 1000);
        await host.report(ghost);
      },
      { status: "failed", detail: expect.stringContaining("still hold the seat") },
    ],
    [
      "expires, and is no longer delivered, if the host says nothing",
      async ({ host, ghost }) => {
        later(2 * COMMAND_LIFETIME_MS);
        expect((await host.report(ghost)).commands).toEqual([]);
        app.desk.commands.expire(Date.now());
      },
      { status: "expired" },
    ],
  ])("it %s", async (_name, happen, outcome) => {
    const { host, as, rescue } = await scene();
    const ghost = as(adaAsGhost());
    await host.report(ghost);
    const sent = await rescue();
    await happen({ host, ghost, sent });
    expect(await statusOf(sent)).toMatchObject(outcome);
  });
});

test("findings, rescues and notes are listed, counted by model and cause, and deleted when old", async () => {
  const { host, as, ada: characterId, modelId, rescue } = await scene();
  await host.hold(as(adaDriving({ exitRefusal: { reason: "path-blocked" } })));
  const { id } = await rescue();
  await host.report(as(adaOnFoot()), { acknowledgements: [{ id, outcome: "done" }] });
  await api.desk.addNote({ characterId, text: "Parks against walls." });
  await app.desk.findings.save();

  const kept = {
    findings: [{ code: "exit-blocked", endedAt: expect.any(String) }],
    rescues: [{ id }],
    notes: [{ text: "Parks against walls." }],
  };
  expect(await api.desk.history({ characterId })).toMatchObject(kept);
  expect((await api.desk.counts({ modelId })).items).toMatchObject([
    { code: "exit-blocked", cause: "path-blocked", count: 1, rescues: 1 },
  ]);
  await deleteOldRecords(app.db, Date.now() + (KEPT_FOR_DAYS - 1) * DAY_MS);
  expect(await api.desk.history({ characterId })).toMatchObject(kept);
  await deleteOldRecords(app.db, Date.now() + (KEPT_FOR_DAYS + 1) * DAY_MS);
  expect(await api.desk.history({ characterId })).toMatchObject({ findings: [], rescues: [], notes: [] });
  expect(await app.db.reportedPlayer.count({ where: { characterId } })).toBe(0);
  expect((await api.desk.counts({ modelId })).items).toEqual([]);
});

test("someone who is stuck on getting out counts against the vehicle, and someone who walked there does not", async () => {
  const { host, as, modelId, vehicleId, subject } = await scene();
  const stuck = as(adaOnFoot({ footing: "overlapping" }));
  await host.report(as(adaOnFoot()));
  await host.hold(stuck);
  expect((await api.desk.inspect(subject)).findings).toMatchObject([{ code: "unsafe-position", vehicle: null }]);

  await host.report(as(adaDriving()));
  await host.report(stuck);
  later(10_000);
  await host.hold(stuck);
  expect(await api.desk.inspect(subject)).toMatchObject({
    findings: [{ vehicle: vehicleId }],
    report: { vehicles: [{ id: vehicleId }] },
  });
  await app.desk.findings.save();
  expect((await api.desk.counts({ modelId })).items).toMatchObject([{ code: "unsafe-position", count: 1 }]);
});

test("a restart forgets who sits where, and keeps the open command and the finding's age", async () => {
  const first = await openTestApp();
  const stopFirst = await startDesk(first.app);
  const { host, as, ada, rescue, view } = await scene(first);
  await host.hold(as(adaAsGhost()));
  const [{ since }] = (await view()).queue;
  const { id } = await rescue();
  await stopFirst();
  await first.app.close();

  const second = await openTestApp(first.environment);
  const stopSecond = await startDesk(second.app);
  onTestFinished(() => stopSecond().then(() => second.app.close()));
  expect((await second.api.desk.board()).hosts).toMatchObject([{ age: expect.any(Number), pulse: null, rides: [] }]);
  host.api = second.clientWith(host.key).api.host;
  expect((await host.report(as(adaAsGhost()))).commands).toMatchObject([{ id, character: ada }]);
  expect((await second.api.desk.board()).hosts[0].queue).toMatchObject([{ since }]);
});

test("the demo's simulated host has a ghost to rescue, and goes with the demo", async () => {
  app.settings.demoHost = true;
  onTestFinished(startDemoHost(app));
  await api.demo.add();
  const town = async () => (await api.desk.board()).hosts.find(({ id }) => id === "demo");
  const ghost = await vi.waitUntil(
    async () => (await town())?.queue.find(({ code }) => code === "ghost-occupant"),
    PATIENT,
  );
  expect(await town()).toMatchObject({ simulated: true });
  expect(ghost).toMatchObject({ character: { known: true }, vehicle: { known: true } });

  const sent = await api.desk.rescue({ hostId: "demo", characterId: ghost.character.id, reason: "First try" });
  await expect.poll(async () => (await statusOf(sent)).status, PATIENT).toBe("confirmed");
  const { days } = await api.desk.statistics({ simulated: true });
  expect(days.slice(0, -1).filter(({ count }) => count === 0)).toEqual([]);
  await api.demo.remove();
  expect((await api.desk.statistics({ simulated: true })).total.count).toBe(0);
  expect(await town()).toBeUndefined();
  expect((await api.desk.history({ characterId: ghost.character.id })).rescues).toEqual([]);
});
