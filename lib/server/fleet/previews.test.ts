import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LEVELS } from "@/lib/access/levels";
import { testApp } from "@/lib/server/testing/app";
import { inHours, smallFleet } from "@/lib/server/testing/fleet";

const { api, app } = await testApp();

/** Olga owns the vehicle, Ada has a grant of her own, and Bo one through the crew. */
async function town() {
  const fleet = await smallFleet(api);
  const { tag, vehicleId, ada, bo } = fleet;
  const crew = (await api.groups.create({ name: `Crew ${tag}` })).id;
  await api.groups.addMembers({ id: crew, characterIds: [bo] });
  const crewGrant = await api.grants.create({ vehicleId, groupId: crew, level: "Drive" });
  const adaGrant = await fleet.grant(ada, "Passenger", { expiresAt: inHours(5) });
  const cy = (await api.characters.create({ id: `cy-${tag}`, name: "Cy" })).id;
  return { ...fleet, cy, crew, crewGrant, adaGrant };
}

const bulk = (route) => [async (input) => (await route({ ...input, dryRun: true })).preview, route];
const pair = (routes, name) => [routes[`preview${name[0].toUpperCase()}${name.slice(1)}`], routes[name]];
const transfer = [async (input) => (await api.vehicles.previewTransfer(input)).preview, api.vehicles.transfer];
const lossesOf = ({ losses }) => losses.items.map(({ character, level }) => `${character.name} ${level}`);
const latestChange = async () => (await api.audit.list({ limit: 1 })).items[0].number;

const newKey = ({ grant, cy }) => grant(cy, "Use");
const newMember = ({ crew, cy }) => api.groups.addMembers({ id: crew, characterIds: [cy] });
const newCrewKey = ({ crew, vehicleId }) => api.grants.create({ vehicleId, groupId: crew, level: "Use" });
const ownKeyForBo = ({ grant, bo }) => grant(bo, "Use");
const ofVehicle = ({ vehicleId }) => ({ id: vehicleId });
const EVERYONE = ["Olga Drive", "Ada Passenger", "Bo Drive"];

test.each([
  ["changing the locks", pair(api.vehicles, "changeLocks"), ofVehicle, ["Ada Passenger", "Bo Drive"], newKey],
  ["removing a vehicle", pair(api.vehicles, "remove"), ofVehicle, EVERYONE, newMember],
  ["a transfer", transfer, (t) => ({ id: t.vehicleId, ownerId: t.ada }), ["Olga Drive", "Bo Drive"], newKey],
  ["removing an owner", pair(api.characters, "remove"), (t) => ({ id: t.owner }), EVERYONE, newKey],
  ["revoking everything", pair(api.characters, "revokeEverything"), (t) => ({ id: t.bo }), ["Bo Drive"], ownKeyForBo],
  ["removing a group", pair(api.groups, "remove"), (t) => ({ id: t.crew }), ["Bo Drive"], newCrewKey],
  [
    "removing members",
    pair(api.groups, "removeMembers"),
    (t) => ({ id: t.crew, characterIds: [t.bo] }),
    ["Bo Drive"],
    ownKeyForBo,
  ],
  ["revoking a grant", pair(api.grants, "revoke"), (t) => ({ id: t.crewGrant.id }), ["Bo Drive"], newMember],
  [
    "lowering a grant",
    pair(api.grants, "update"),
    (t) => ({ id: t.crewGrant.id, level: "Use" }),
    ["Bo Drive"],
    newMember,
  ],
  [
    "shortening a grant",
    pair(api.grants, "update"),
    (t) => ({ id: t.crewGrant.id, expiresAt: inHours(1) }),
    ["Bo Drive"],
    newMember,
  ],
  ["an undo", pair(api.audit, "undo"), (t) => ({ change: t.crewGrant.receipt.change }), ["Bo Drive"], newMember],
  [
    "revoking all that match, when their count stays the same",
    bulk(api.grants.bulkRevoke),
    ({ vehicleId }) => ({ grants: { matching: { vehicleId } } }),
    ["Ada Passenger", "Bo Drive"],
    async (t) => [await api.grants.revoke({ id: t.adaGrant.id }), await newKey(t)],
  ],
  [
    "extending all that match",
    bulk(api.grants.bulkExtend),
    ({ vehicleId }) => ({ grants: { matching: { vehicleId } }, extension: { byHours: 1 } }),
    [],
    (t) => api.grants.update({ id: t.adaGrant.id, expiresAt: inHours(9) }),
  ],
  [
    "giving to all that match",
    bulk(api.grants.bulkGive),
    (t) => ({ vehicles: { ids: [t.vehicleId] }, to: { characters: { matching: { groupId: t.crew } } }, level: "Use" }),
    [],
    async (t) => [await api.groups.removeMembers({ id: t.crew, characterIds: [t.bo] }), await newMember(t)],
  ],
])("%s shows its losses, and is applied only as shown", async (_, [preview, apply], inputOf, losses, meanwhile) => {
  const fleet = await town();
  const input = inputOf(fleet);
  const [holders, number] = [await fleet.holders(), await latestChange()];
  const shown = await preview(input);
  expect(lossesOf(shown)).toEqual(losses);
  expect([await fleet.holders(), await latestChange()]).toEqual([holders, number]);

  await meanwhile(fleet);
  const [holdersThen, numberThen] = [await fleet.holders(), await latestChange()];
  const refusal = await apply({ ...input, fingerprint: shown.fingerprint }).catch((error) => error);
  expect(refusal.status).toBe(409);
  expect(refusal.data.preview).toEqual(await preview(input));
  expect([await fleet.holders(), await latestChange()]).toEqual([holdersThen, numberThen]);

  await apply({ ...input, fingerprint: refusal.data.preview.fingerprint });
  expect(await latestChange()).toBe(numberThen + 1);
});

test("a change elsewhere, or a new name, does not spoil a preview", async () => {
  const { vehicleId: id, ada } = await town();
  const { fingerprint } = await api.vehicles.previewChangeLocks({ id });
  await town();
  await api.characters.update({ id: ada, name: "Adaline" });
  expect((await api.vehicles.changeLocks({ id, fingerprint })).summary).toMatch(/revoking 2 grants/);
});

test("of two who confirm the same preview at once, one is refused", async () => {
  const { vehicleId: id } = await town();
  const { fingerprint } = await api.vehicles.previewRemove({ id });
  const outcomes = await Promise.allSettled([1, 2].map(() => api.vehicles.remove({ id, fingerprint })));
  expect(outcomes.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: { data: { preview: { unchanged: expect.stringMatching(/removed already/) } } } },
  ]);
});

test("an expired grant is extended from the moment of the write", async () => {
  const { ada, grant } = await smallFleet(api);
  const { id } = await grant(ada, "Use", { expiresAt: inHours(2 / 3600) });
  await expect.poll(async () => (await api.grants.list({ characterId: ada })).items, { timeout: 10_000 }).toEqual([]);
  const input = { grants: { ids: [id] }, extension: { byHours: 1 } };
  const { preview } = await api.grants.bulkExtend({ ...input, dryRun: true });
  expect(await api.grants.bulkExtend({ ...input, fingerprint: preview.fingerprint })).toMatchObject({ count: 1 });
});

test("every loss can be paged to and searched for, and one can be left out of all that match", async () => {
  const { tag, vehicleId } = await smallFleet(api);
  const ids = Array.from({ length: 400 }, (_, index) => `rider-${tag}-${String(index).padStart(3, "0")}`);
  await app.db.character.createMany({ data: ids.map((id) => ({ id, name: id, search: id })) });
  await api.grants.bulkGive({
    vehicles: { ids: [vehicleId] },
    to: { characters: { matching: { search: `rider-${tag}` }, except: [ids[0]] } },
    level: "Use",
  });

  const pages = [];
  for (const offset of [0, 100, 200, 300]) pages.push(await api.vehicles.previewChangeLocks({ id: vehicleId, offset }));
  expect(pages.flatMap(({ losses }) => losses.items.map(({ character }) => character.id))).toEqual(ids.slice(1));
  const found = await api.vehicles.previewChangeLocks({ id: vehicleId, search: `RIDER-${tag}-399` });
  expect(found.losses).toMatchObject({ total: 399, matching: 1, items: [{ character: { id: ids[399] } }] });
  expect(new Set([...pages, found].map(({ fingerprint }) => fingerprint)).size).toBe(1);

  const [spared] = (await api.grants.list({ vehicleId, limit: 1 })).items;
  const { count } = await api.grants.bulkRevoke({ grants: { matching: { vehicleId }, except: [spared.id] } });
  expect(count).toBe(398);
  expect((await api.grants.list({ vehicleId })).items).toEqual([spared]);
});

test("the losses are those whose level the write really lowers", async () => {
  const key = fc.record({
    holder: fc.constantFrom("owner", "ada", "bo", "cy", "crew"),
    level: fc.constantFrom(...LEVELS),
    revoked: fc.boolean(),
  });
  const keys = fc.uniqueArray(key, { minLength: 2, maxLength: 7, selector: ({ holder, level }) => holder + level });
  await fc.assert(
    fc.asyncProperty(keys, async (given) => {
      const fleet = await town();
      const { vehicleId } = fleet;
      await api.vehicles.changeLocks({ id: vehicleId });
      await newMember(fleet);
      const ids = [fleet.adaGrant.id];
      for (const { holder, level, revoked } of given) {
        const { id } = await api.grants.create({
          vehicleId,
          [holder === "crew" ? "groupId" : "characterId"]: fleet[holder],
          level,
        });
        if (revoked) ids.push(id);
      }
      const before = await fleet.holders();
      const { preview } = await api.grants.bulkRevoke({ grants: { ids }, dryRun: true });
      await api.grants.bulkRevoke({ grants: { ids }, fingerprint: preview.fingerprint });
      const after = await fleet.holders();
      const lowered = Object.keys(before).filter((id) => before[id] !== after[id]);
      expect(preview.losses.items.map(({ character, level, keeps }) => [character.id, level, keeps?.level])).toEqual(
        lowered.sort().map((id) => [id, before[id], after[id]]),
      );
    }),
    { seed: 3, numRuns: 8 },
  );
});

describe("a restore", () => {
  test("brings back what it can of a character, and says first what it cannot", async () => {
    const { tag, modelId, vehicleId, plate, owner, ada, bo, cy, crew, holders } = await town();
    const sold = `sold-${tag}`;
    await api.vehicles.create({ id: sold, plate: `S-${tag}`, modelId, ownerId: owner });
    await api.grants.create({ vehicleId: sold, characterId: ada, level: "Use" });
    await api.groups.addMembers({ id: crew, characterIds: [owner] });
    expect((await api.characters.remove({ id: owner })).summary).toMatch(/ending 3 grants that others held/);
    const whole = await api.characters.previewRestore({ id: owner });
    expect(whole).toMatchObject({ notes: [], changes: { total: 6 } });

    await api.vehicles.transfer({ id: sold, ownerId: cy, expectedOwnerId: null });
    await api.characters.remove({ id: ada });
    const refusal = await api.characters.restore({ id: owner, fingerprint: whole.fingerprint }).catch((error) => error);
    const { notes, fingerprint } = refusal.data.preview;
    expect(notes).toEqual([
      `Olga’s ownership of S-${tag} cannot come back: S-${tag} has since gone to Cy.`,
      `The Passenger grant of Ada on ${plate} cannot come back: Ada has been removed.`,
      `The Use grant of Ada on S-${tag} cannot come back: Ada has been removed.`,
    ]);

    const { summary } = await api.characters.restore({ id: owner, fingerprint });
    expect(summary).toBe("Restored the character Olga, without 1 ownership and 2 grants that could not come back.");
    expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Drive" });
    expect((await api.vehicles.get({ id: vehicleId })).owner.id).toBe(owner);
    expect(await api.vehicles.get({ id: sold })).toMatchObject({ owner: { id: cy }, grantCount: 0 });
    expect((await api.characters.get({ id: owner })).groups).toMatchObject([{ id: crew }]);
  });

  test.each([
    [
      "a sale",
      (t) => api.vehicles.transfer({ id: t.vehicleId, ownerId: t.cy, expectedOwnerId: t.owner }),
      /gone to Cy/,
    ],
    ["a change of locks", (t) => api.vehicles.changeLocks({ id: t.vehicleId }), /locks have been changed/],
    ["the vehicle's removal", (t) => api.vehicles.remove({ id: t.vehicleId }), /has been removed/],
  ])("gives a group its members but no key from before %s", async (_, meanwhile, why) => {
    const fleet = await town();
    await api.groups.remove({ id: fleet.crew });
    await meanwhile(fleet);
    expect((await api.groups.previewRestore({ id: fleet.crew })).notes).toEqual([expect.stringMatching(why)]);
    await api.groups.restore({ id: fleet.crew });
    expect(await api.groups.get({ id: fleet.crew })).toMatchObject({ memberCount: 1, grantCount: 0 });
  });

  test("gives a vehicle its owner and keys, but none to someone who has since had everything revoked", async () => {
    const { vehicleId: id, owner, ada, bo, crew, holders } = await town();
    await api.groups.addMembers({ id: crew, characterIds: [ada] });
    await api.vehicles.remove({ id });
    await api.characters.revokeEverything({ id: ada });
    expect((await api.vehicles.previewRestore({ id })).notes).toEqual([expect.stringMatching(/revoked from Ada/)]);
    await api.vehicles.restore({ id });
    expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Drive" });
  });

  test("leaves a grant that was given again as it is", async () => {
    const { owner, ada, bo, grant, holders } = await town();
    await api.characters.remove({ id: owner });
    const again = await grant(ada, "Passenger");
    await api.characters.restore({ id: owner });
    expect(await holders()).toEqual({ [owner]: "Drive", [ada]: "Passenger", [bo]: "Drive" });
    expect((await api.grants.list({ characterId: ada })).items).toMatchObject([{ id: again.id, expiresAt: null }]);
  });
});
