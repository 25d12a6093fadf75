import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { adaAsGhost, adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { STALE_AFTER_MS } from "@/lib/protocol/order";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";

const { api, app, clientWith } = await testApp();
const newHost = () => ScriptedHost.register(api, (key) => clientWith(key).api);
const queueOf = async (host) => (await api.desk.board()).hosts.find(({ id }) => id === host.id).queue;
const inspect = (host, characterId = "ada") => api.desk.inspect({ hostId: host.id, characterId });
const pass = (ms) => vi.setSystemTime(Date.now() + ms);

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

/** A least report each second. */
async function play(host, seconds, pawnAt) {
  for (let second = 0; second < seconds; second++) {
    pass(1000);
    const characters = [{ id: "ada", connected: true, isInVehicle: false, pawn: pawnAt(second) }];
    await host.report({ vehicles: adaOnFoot().vehicles, characters });
  }
}

test("a fall out of a flipped car is likely, names the car, and becomes a fact at the edge of the range", async () => {
  const host = await newHost();
  await host.report(adaDriving({}, { angles: [0, 0, 180] }));
  await play(host, 9, (second) => ({ position: [0, 0, -30 - 900 * second], parent: null }));
  const falling = { code: "falling", cause: "overturned", likely: true };
  expect(await queueOf(host)).toMatchObject([{ ...falling, vehicle: { id: "car" } }]);
  expect((await inspect(host)).findings).toMatchObject([falling]);
  await app.desk.findings.save();
  expect((await api.desk.history({ characterId: "ada" })).findings).toMatchObject([falling]);

  await play(host, 6, () => ({ position: [0, 0, "-Infinity"], parent: null }));
  expect(await queueOf(host)).toContainEqual(expect.objectContaining({ code: "impossible-position", likely: false }));
});

test("the map has no mark for a position that is not a number, and keeps that of an endless fall", async () => {
  const host = await newHost();
  await host.report(adaOnFoot({ pawn: { position: [5, 6, "-Infinity"], parent: null } }, { position: "NaN,0,0" }));
  expect(await api.desk.map({ hostId: host.id })).toMatchObject({ vehicles: [], pedestrians: [{ id: "ada" }] });
  await host.report(adaOnFoot({ pawn: { position: ["NaN", 6, 0], parent: null } }));
  expect(await api.desk.map({ hostId: host.id })).toMatchObject({ vehicles: [{ id: "car" }], pedestrians: [] });
});

test("a lost pawn is queued within ten seconds, and loading after the host restarts is not", async () => {
  const host = await newHost();
  await play(host, 11, (second) => (second === 0 ? { position: [0, 64, 0], parent: null } : null));
  expect(await queueOf(host)).toMatchObject([{ code: "missing-pawn", likely: true }]);
  host.bootId = "restarted";
  await play(host, 12, () => null);
  expect(await queueOf(host)).toEqual([]);
});

test("the inspector has a finding for each seat that a ghost holds", async () => {
  const host = await newHost();
  const [car] = adaAsGhost().vehicles;
  await host.hold({
    ...adaAsGhost(),
    vehicles: [
      { ...car, passenger: "ada" },
      { ...car, id: "van" },
    ],
  });
  expect((await inspect(host)).findings.map(({ code, vehicle, seat }) => `${code} ${vehicle} ${seat}`)).toEqual([
    "ghost-occupant car Driver",
    "ghost-occupant car Passenger",
    "ghost-occupant van Driver",
  ]);
});

test("a vehicle in use on two hosts is queued on both, and not for a host that is simulated or has gone quiet", async () => {
  const [first, second, simulated] = [await newHost(), await newHost(), await newHost()];
  const { ada, vehicleId, grant } = await smallFleet(api);
  await grant(ada, "Drive");
  await app.desk.fleet.vehicles.fetch([vehicleId]);
  const driving = recast(adaDriving(), ada, vehicleId);

  await simulated.report(driving, { simulated: true });
  await first.hold(driving);
  expect(await queueOf(first)).toEqual([]);

  await second.hold(driving);
  await first.hold(driving);
  for (const host of [first, second]) expect(await queueOf(host)).toMatchObject([{ code: "duplicate-vehicle" }]);

  pass(STALE_AFTER_MS + 1);
  await first.report(driving);
  pass(STALE_AFTER_MS - 1);
  await first.report(driving);
  expect(await queueOf(first)).toEqual([]);
});
