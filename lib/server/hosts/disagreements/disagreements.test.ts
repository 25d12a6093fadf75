import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { adaOnFoot } from "@/lib/diagnosis/testing";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { noteReported } from "./claims";

const { api, app, clientWith } = await testApp();
const register = () => ScriptedHost.register(api, (key) => clientWith(key).api);
const MOVED = { status: 409, message: expect.stringMatching(/has moved since/) };

async function setUp() {
  const fleet = await smallFleet(api);
  const { vehicleId: id } = fleet;
  const host = await register();
  return {
    ...fleet,
    id,
    host,
    upload: (row, from = host) => from.api.uploadVehicles({ vehicles: [{ id, ...row }] }),
    listed: async (kept = false) =>
      (await api.disagreements.list({ kept, limit: 500 })).items.filter(({ vehicle }) => vehicle.id === id),
    async report(vehicleId, header = {}) {
      // A report counts only if it came after the removal.
      await sleep(5);
      await host.report(recast(adaOnFoot(), fleet.ada, vehicleId), header);
      await noteReported(app);
    },
  };
}

describe("from uploads", () => {
  test("one claim is one record, however often and by however many it is made", async () => {
    const { upload, listed, ada, owner, plate, host } = await setUp();
    const before = (await api.system.overview()).disagreements;
    await upload({ ownerId: ada, plate: "OTHER" });
    const first = await listed();
    const second = await register();
    await Promise.all([host, second, host].map((from) => upload({ ownerId: ada, plate: "OTHER" }, from)));

    expect((await listed()).map(({ id }) => id)).toEqual(first.map(({ id }) => id));
    expect((await listed()).toSorted((a, b) => a.kind.localeCompare(b.kind))).toMatchObject([
      {
        kind: "owner",
        game: { owner: { id: ada, name: "Ada" } },
        motorpool: { owner: { id: owner } },
        hosts: [{}, {}],
      },
      { kind: "plate", game: { plate: "OTHER" }, motorpool: { plate } },
    ]);
    expect((await api.system.overview()).disagreements).toBe(before + 2);
  });

  test("what agrees or is left out raises none, and an owner of null says that it has none", async () => {
    const { upload, listed, holders, owner, plate } = await setUp();
    await upload({ ownerId: owner, plate: plate.toLowerCase() });
    expect(await listed()).toEqual([]);
    await upload({ plate: null });
    expect(await listed()).toEqual([]);
    await upload({ ownerId: null });
    await api.disagreements.accept((await listed())[0]);
    expect(await holders()).toEqual({});
  });

  test("it closes when either side comes round, and stays closed", async () => {
    const { id, upload, listed, ada, bo, owner, plate } = await setUp();
    await upload({ ownerId: ada, plate: "OTHER" });
    await upload({ plate });
    expect(await listed()).toMatchObject([{ kind: "owner" }]);
    await api.vehicles.transfer({ id, ownerId: ada, expectedOwnerId: owner });
    await api.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: ada });
    expect(await listed()).toEqual([]);
  });

  test("an old upload that is sent again raises nothing", async () => {
    const { id, host, listed, ada, owner } = await setUp();
    const request = { requestId: "1", vehicles: [{ id, ownerId: owner }] };
    await host.api.uploadVehicles(request);
    await host.api.sell({ id, saleId: "2", buyerId: ada, expectedOwnerId: owner });
    await host.api.uploadVehicles(request);
    expect(await listed()).toEqual([]);
  });

  test("a sale by the game server outdates what it said of the owner", async () => {
    const { id, host, upload, listed, ada, bo, owner } = await setUp();
    await upload({ ownerId: ada, plate: "OTHER" });
    await host.api.sell({ id, saleId: "1", buyerId: bo, expectedOwnerId: owner });
    expect(await listed()).toMatchObject([{ kind: "plate" }]);
  });

  test("a removed vehicle is in play until the game deletes it", async () => {
    const { id, host, upload, listed, report, ada } = await setUp();
    await api.vehicles.remove({ id });
    await upload({ ownerId: ada });
    await report("another");
    expect(await listed()).toMatchObject([{ kind: "removed" }]);
    await host.api.removeVehicle({ id });
    expect(await listed()).toEqual([]);
  });
});

describe("from reports", () => {
  test("a removed vehicle is listed while it is reported, and once kept never again", async () => {
    const { id, listed, report } = await setUp();
    await report(id);
    expect(await listed()).toEqual([]);
    await api.vehicles.remove({ id });
    await report(id);
    expect(await listed()).toMatchObject([{ kind: "removed" }]);
    await report("another");
    expect(await listed()).toEqual([]);

    await report(id);
    await api.disagreements.keep((await listed())[0]);
    await report("another");
    await report(id);
    expect(await listed()).toEqual([]);
  });

  test("simulated and read-only game servers raise none", async () => {
    const { id, host, upload, report } = await setUp();
    await api.vehicles.remove({ id });
    await report(id, { simulated: true });
    await upload({});
    await api.hosts.setReadOnly({ id: host.id, readOnly: true });
    await report(id);
    expect(await app.db.disagreement.count({ where: { vehicleId: id } })).toBe(0);
  });
});

describe("taking the game's side", () => {
  test("of the owner shows who loses access, and can be undone", async () => {
    const { upload, listed, holders, grant, bo, owner, tag, ada } = await setUp();
    const group = await api.groups.create({ name: `Police ${tag}` });
    await api.groups.addMembers({ id: group.id, characterIds: [ada] });
    await grant(bo, "Passenger");
    await upload({ ownerGroupId: group.id });
    const [{ id, game }] = await listed();
    expect(game.owner).toEqual({ type: "group", id: group.id, name: group.name });
    const { losses, fingerprint } = await api.disagreements.previewAccept({ id });
    expect(losses.items.map(({ character }) => character.id).sort()).toEqual([bo, owner]);

    const { change } = await api.disagreements.accept({ id, fingerprint });
    expect([await holders(), await listed()]).toEqual([{ [ada]: "Drive" }, []]);
    await api.audit.undo({ change });
    expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Passenger" });
  });

  test("of the plate can be undone, and is refused while another vehicle has it", async () => {
    const { id, upload, listed, plate, tag } = await setUp();
    await upload({ plate: (await smallFleet(api)).plate });
    await expect(api.disagreements.accept((await listed())[0])).rejects.toThrow(/has the plate .* already/);
    await upload({ plate: `N-${tag}` });
    const { change } = await api.disagreements.accept((await listed())[0]);
    expect([(await api.vehicles.get({ id })).plate, await listed()]).toEqual([`N-${tag}`, []]);
    await api.audit.undo({ change });
    expect((await api.vehicles.get({ id })).plate).toBe(plate);
  });

  test("of a removal restores the vehicle, and can be undone", async () => {
    const { id, upload, listed, holders, owner } = await setUp();
    await api.vehicles.remove({ id });
    for (let count = 0; count < 2; count++) {
      await upload({});
      const { change } = await api.disagreements.accept((await listed())[0]);
      expect([await holders(), await listed()]).toEqual([{ [owner]: "Drive" }, []]);
      await api.audit.undo({ change });
      expect([await holders(), (await api.vehicles.get({ id })).removedAt]).toEqual([{}, expect.any(String)]);
    }
  });

  test("of a removal cannot be undone once the vehicle has come into use", async () => {
    const { id, upload, listed, grant, owner, ada } = await setUp();
    await api.vehicles.transfer({ id, ownerId: null, expectedOwnerId: owner });
    await api.vehicles.remove({ id });
    await upload({});
    const { change } = await api.disagreements.accept((await listed())[0]);
    await grant(ada, "Drive");
    await expect(api.audit.undo({ change })).rejects.toThrow(/come into use/);
  });

  test("is refused once either side, or the effect, has moved", async () => {
    const { id, upload, listed, grant, ada, bo, owner } = await setUp();
    await upload({ ownerId: bo });
    const [beforeUpload] = await listed();
    await upload({ ownerId: ada });
    await expect(api.disagreements.accept(beforeUpload)).rejects.toMatchObject(MOVED);

    const [seen] = await listed();
    const { fingerprint } = await api.disagreements.previewAccept(seen);
    await grant(bo, "Use");
    await expect(api.disagreements.accept({ ...seen, fingerprint })).rejects.toThrow(/no longer the one/);
    await api.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: owner });
    await expect(api.disagreements.accept(seen)).rejects.toMatchObject(MOVED);
    await expect(api.disagreements.keep(seen)).rejects.toMatchObject(MOVED);
    expect(await listed()).toMatchObject([{ motorpool: { owner: { id: bo } } }]);
  });
});

test("keeping Motorpool's side silences that claim from every game server, and no other claim", async () => {
  const { upload, listed, ada, bo } = await setUp();
  await upload({ ownerId: ada });
  expect((await api.disagreements.keep((await listed())[0])).summary).toMatch(/^Kept the owner of/);
  await upload({ ownerId: ada });
  await upload({ ownerId: ada }, await register());
  expect([await listed(), await listed(true)]).toMatchObject([[], [{ hosts: [{}, {}] }]]);
  await upload({ ownerId: bo });
  expect(await listed()).toMatchObject([{ game: { owner: { id: bo } } }]);
});

test("a new season clears them, kept or not", async () => {
  const { upload, listed, ada } = await setUp();
  await upload({ ownerId: ada, plate: "OTHER" });
  await api.disagreements.keep((await listed())[0]);
  await api.seasons.start(await api.seasons.preview());
  expect(await app.db.disagreement.count()).toBe(0);
});
