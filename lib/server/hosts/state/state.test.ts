import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { testApp } from "@/lib/server/testing/app";
import { inHours, publishLayout, refusalOf, smallFleet } from "@/lib/server/testing/fleet";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";

const { api, app, fetch, clientWith } = await testApp();
const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
const bytes = (pages) => Buffer.byteLength(JSON.stringify(pages));
const byId = (rows) => new Map(rows.map((row) => [row.id, row]));

/** What a game server keeps from one of the two feeds. */
class Copy {
  vehicles = new Map();
  groups = new Map();
  members = new Set<string>();
  cursor;

  constructor(private readonly feed: "state" | "fleet" = "state") {}

  async take(limit) {
    const page = await host.api[this.feed]({ cursor: this.cursor, limit });
    const { removedGroups = [], groups = [], members = [] } = page;
    if (page.reset) for (const held of [this.vehicles, this.groups, this.members]) held.clear();
    for (const id of page.removed) this.vehicles.delete(id);
    for (const id of removedGroups) {
      this.groups.delete(id);
      for (const pair of this.members) if (pair.startsWith(`${id} `)) this.members.delete(pair);
    }
    for (const vehicle of page.vehicles) this.vehicles.set(vehicle.id, vehicle);
    for (const group of groups) this.groups.set(group.id, group);
    for (const { groupId, characterId, isMember } of members)
      this.members[isMember ? "add" : "delete"](`${groupId} ${characterId}`);
    this.cursor = page.cursor;
    return page;
  }

  async catchUp(limit = 500) {
    const pages = [await this.take(limit)];
    while (pages.at(-1).more) pages.push(await this.take(limit));
    return pages;
  }
}

/** The tables as they are, read without the feed's code. */
async function record() {
  const [present, open] = [{ where: { removedAt: null } }, { where: { endedAt: null } }];
  const vehicles = await app.db.vehicle.findMany({
    ...present,
    include: { model: true, ownerships: open, impounds: open, grants: { ...open, orderBy: { id: "asc" } } },
  });
  return {
    vehicles: byId(
      vehicles.map(({ id, plate, model, ownerships: [owner], impounds: [impound], grants }) => ({
        id,
        plate,
        model: { id: model.id, name: model.name },
        offsets: model.publishedId && expect.any(Object),
        ownerId: owner?.characterId ?? null,
        ownerGroupId: owner?.groupId ?? null,
        impound: impound ? { reason: impound.reason } : null,
        grants: grants.map(({ characterId, groupId, level, expiresAt }) => ({
          ...{ characterId, groupId, level },
          until: expiresAt?.toISOString() ?? null,
        })),
      })),
    ),
    groups: byId(await app.db.group.findMany({ ...present, select: { id: true, name: true } })),
    members: new Set((await app.db.membership.findMany(open)).map((row) => `${row.groupId} ${row.characterId}`)),
  };
}

test("copies that are paged while the fleet changes in any way end equal to it", async () => {
  const fleets = [];
  for (let count = 0; count < 3; count++)
    fleets.push({ ...(await smallFleet(api)), groupId: (await api.groups.create({ name: randomUUID() })).id });
  const transfer = async (id, to) => {
    const { owner, ownerGroup } = await api.vehicles.get({ id });
    const expected = { expectedOwnerId: owner?.id ?? null, expectedOwnerGroupId: ownerGroup?.id };
    return api.vehicles.transfer({ id, ownerId: null, ...to, ...expected });
  };
  const changes = {
    grant: ({ grant }, { ada }) => grant(ada, "Drive", { expiresAt: inHours(2) }),
    grantGroup: ({ vehicleId }, { groupId }) => api.grants.create({ vehicleId, groupId, level: "Use" }),
    join: ({ groupId: id }, { ada, bo }) => api.groups.addMembers({ id, characterIds: [ada, bo] }),
    leave: ({ groupId: id }, { bo }) => api.groups.removeMembers({ id, characterIds: [bo] }),
    renameGroup: ({ groupId: id }) => api.groups.update({ id, name: randomUUID() }),
    sell: ({ vehicleId }, { ada }) => transfer(vehicleId, { ownerId: ada }),
    sellToGroup: ({ vehicleId }, { groupId }) => transfer(vehicleId, { ownerGroupId: groupId }),
    impound: ({ vehicleId: id }) => api.vehicles.impound({ id, reason: "On the pier" }),
    release: () => Promise.all(fleets.map(({ vehicleId: id }) => api.vehicles.releaseImpound({ id }))),
    changeLocks: ({ vehicleId: id }) => api.vehicles.changeLocks({ id }),
    changePlate: ({ vehicleId: id }) => api.vehicles.update({ id, plate: randomUUID().slice(0, 8) }),
    revokeEverything: ({ ada: id }) => api.characters.revokeEverything({ id }),
    publish: ({ modelId }) => publishLayout(api, modelId),
    renameModel: ({ modelId: id }) => api.models.update({ id, name: randomUUID() }),
    undo: async () => {
      const { items } = await api.audit.list({});
      return api.audit.undo({ change: items.find(({ undoable }) => undoable)?.number ?? 1 });
    },
  };
  for (const [kind, key] of Object.entries({ vehicles: "vehicleId", groups: "groupId", characters: "ada" })) {
    changes[`remove ${kind}`] = (fleet) => api[kind].remove({ id: fleet[key] });
    changes[`restore ${kind}`] = async () => {
      for (const fleet of fleets) await api[kind].restore({ id: fleet[key] });
    };
  }

  const [state, flat, made] = [new Copy(), new Copy("fleet"), new Set()];
  const names = Object.keys(changes);
  const order = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed: 14, numRuns: 7 }).flat();
  const picks = fc.sample(fc.tuple(fc.nat(2), fc.nat(2), fc.nat(3)), { seed: 14, numRuns: order.length });
  for (const [index, name] of order.entries()) {
    const [one, other, limit] = picks[index];
    // Some make no sense in the state that they meet.
    await changes[name](fleets[one], fleets[other]).then(
      () => made.add(name),
      (error) => expect(error.status, error.message).toBeOneOf([400, 404, 409]),
    );
    if (index % 30 === 0) state.cursor = flat.cursor = undefined;
    if (limit > 1) for (const copy of [state, flat]) await copy.take(limit - 1);
    if (index % 7 !== 6) continue;

    for (const copy of [state, flat]) await copy.catchUp(2);
    const { vehicles, groups, members } = state;
    expect({ vehicles, groups, members }).toEqual(await record());
    expect([...flat.vehicles.keys()].sort()).toEqual([...vehicles.keys()].sort());
    for (const { id, ownerId, access } of flat.vehicles.values()) {
      const admitted = new Set([ownerId ?? [], access.map(({ characterId }) => characterId)].flat());
      const { items } = await api.access.ofVehicle({ id });
      expect(admitted).toEqual(new Set(items.map(({ character }) => character.id)));
    }
  }
  expect(made).toEqual(new Set(names));
});

test("the flat feed lists an owning group's members, and lets nobody into an impounded vehicle", async () => {
  const { vehicleId: id, owner, ada, bo, grant, tag } = await smallFleet(api);
  const group = await api.groups.create({ name: tag });
  const copy = new Copy("fleet");
  const expectHeld = async (ownerId, ...drivers) => {
    await copy.catchUp();
    const access = drivers.map((characterId) => ({ characterId, level: "Drive", until: null }));
    expect(copy.vehicles.get(id)).toMatchObject({ ownerId, access });
  };

  await grant(bo, "Drive");
  await api.vehicles.impound({ id, reason: "On the pier" });
  await expectHeld(null);
  await api.vehicles.releaseImpound({ id });
  await expectHeld(owner, bo);
  await api.vehicles.transfer({ id, ownerId: null, ownerGroupId: group.id, expectedOwnerId: owner });
  await expectHeld(null);
  await api.groups.addMembers({ id: group.id, characterIds: [ada] });
  await expectHeld(null, ada);
  await api.vehicles.impound({ id, reason: "On the pier again" });
  await expectHeld(null);
});

test.each(["state", "fleet"])("a catch-up of %s has each vehicle once, and counts when it is whole", async (feed) => {
  const [fleets, copy] = [[await smallFleet(api), await smallFleet(api)], new Copy(feed)];
  const fetched = async () => (await api.hosts.list({})).items[0].fetched;
  await copy.catchUp();
  for (const level of ["Use", "Passenger", "Drive"]) for (const { grant, ada } of fleets) await grant(ada, level);

  const first = await copy.take(1);
  expect(await fetched()).toBe(false);
  const sent = [first, ...(await copy.catchUp(1))].flatMap(({ vehicles }) => vehicles.map(({ id }) => id));
  expect(sent.sort()).toEqual(fleets.map(({ vehicleId }) => vehicleId).sort());
  expect(await fetched()).toBe(true);
});

test("a restore and a rollback are told apart from a start and a new season", async () => {
  const backup = new File([await (await fetch("/backup")).blob()], "backup.gz");
  const copy = new Copy();
  const [start] = await copy.catchUp();
  expect(start).toMatchObject({ reset: true, restored: false, season: 1 });

  await unrestricted(app.db).changeCounter.updateMany({ data: { number: { increment: 1 } } });
  await copy.catchUp();
  await unrestricted(app.db).changeCounter.updateMany({ data: { number: { decrement: 1 } } });
  expect(await copy.take(1)).toMatchObject({ reset: true, restored: true, epoch: start.epoch });
  expect(await copy.take(1)).toMatchObject({ reset: false, restored: false });

  await api.seasons.start(await api.seasons.preview());
  expect(await copy.catchUp()).toMatchObject([{ reset: true, restored: false, season: 2, vehicles: [] }]);
  await api.backups.restore(backup);
  const [restored] = await copy.catchUp();
  expect(restored).toMatchObject({ reset: true, restored: true, season: 1 });
  expect(restored.epoch).not.toBe(start.epoch);
  expect(copy.vehicles).toEqual((await record()).vehicles);
});

test("a cursor that this feed never gave out is refused by name", async () => {
  for (const cursor of ["nonsense", (await host.api.fleet({})).cursor])
    await expect(host.api.state({ cursor })).rejects.toMatchObject(refusalOf("cursor", /new snapshot/));
});

test("with 500 members on 500 vehicles, a snapshot is under 1 MB and one more member is one row", async () => {
  const [newcomer, ...members] = Array.from({ length: 501 }, () => randomUUID());
  const vehicleIds = Array.from({ length: 500 }, () => randomUUID());
  const { modelId, tag } = await smallFleet(api);
  await publishLayout(api, modelId);
  await host.api.uploadCharacters({ characters: [newcomer, ...members].map((id) => ({ id, name: id })) });
  await host.api.uploadVehicles({ vehicles: vehicleIds.map((id, n) => ({ id, plate: `PD-${n}`, model: modelId })) });
  const { id: groupId } = await api.groups.create({ name: tag });
  await api.groups.addMembers({ id: groupId, characterIds: members });
  await host.api.uploadGrants({
    grants: vehicleIds.map((vehicleId) => ({ vehicleId, groupId, level: "Drive", until: null })),
  });

  const copy = new Copy();
  expect(bytes(await copy.catchUp())).toBeLessThan(1_000_000);
  expect(copy.vehicles.get(vehicleIds[499]).grants).toMatchObject([{ groupId }]);
  await api.groups.addMembers({ id: groupId, characterIds: [newcomer] });
  const pages = await copy.catchUp();
  expect(pages).toMatchObject([{ vehicles: [], members: [{ groupId, characterId: newcomer, isMember: true }] }]);
  expect(bytes(pages)).toBeLessThan(10_000);
});
