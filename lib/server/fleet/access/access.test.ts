import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LEVELS } from "@/lib/access/levels";
import { testApp } from "@/lib/server/testing/app";
import { inHours, smallFleet } from "@/lib/server/testing/fleet";

const { api, staff } = await testApp();
const momentOf = async ({ change }) => (await api.audit.list({})).items.find(({ number }) => number === change).at;

test("a short Drive grant ends by itself, and the Passenger grant beside it stays", async () => {
  const { vehicleId, plate, ada, grant, holders } = await smallFleet(api);
  await grant(ada, "Passenger");
  const { expiresAt, givenAt } = await grant(ada, "Drive", { expiresAt: inHours(3 / 3600) });
  const question = { vehicleId, characterId: ada, level: "Drive" };
  expect((await api.access.explain({ ...question, at: givenAt })).allowed).toBe(true);

  await sleep(Date.parse(expiresAt) - Date.now() + 5);
  expect((await holders())[ada]).toBe("Passenger");
  expect(await api.access.explain(question)).toMatchObject({
    allowed: false,
    sentence: expect.stringContaining(`Ada can ride in ${plate} but not drive it. Their Drive grant ended on`),
    nearMisses: [{ type: "expired" }, { type: "too-low" }],
    mends: [{ type: "grant", level: "Drive" }],
  });
});

test("a grant holds up to its end and not at it", async () => {
  const { vehicleId, ada, grant } = await smallFleet(api);
  const { expiresAt } = await grant(ada, "Drive", { expiresAt: inHours(2) });
  const allowedAt = async (ms) =>
    (await api.access.explain({ vehicleId, characterId: ada, level: "Drive", at: new Date(ms).toISOString() })).allowed;
  expect([await allowedAt(Date.parse(expiresAt) - 1), await allowedAt(Date.parse(expiresAt))]).toEqual([true, false]);
});

test("a revocation names who made it, and the past still shows the access", async () => {
  const { vehicleId, ada, grant } = await smallFleet(api);
  const { id, givenAt } = await grant(ada, "Drive");
  await api.grants.revoke({ id });
  const question = { vehicleId, characterId: ada, level: "Use" };
  expect((await api.access.explain(question)).nearMisses).toMatchObject([
    { type: "revoked", sentence: expect.stringContaining("Command line") },
  ]);
  expect(await api.access.explain({ ...question, at: givenAt })).toMatchObject({
    allowed: true,
    decidedBy: { grantId: id },
  });
});

test("a group's grant is offered as a mend, and decides once the character has joined", async () => {
  const { tag, vehicleId, ada } = await smallFleet(api);
  const group = await api.groups.create({ name: `Police ${tag}` });
  await api.grants.create({ vehicleId, groupId: group.id, level: "Drive" });
  const question = { vehicleId, characterId: ada, level: "Drive" };
  expect((await api.access.explain(question)).mends).toContainEqual({
    type: "join",
    group: { id: group.id, name: group.name },
  });
  await api.groups.addMembers({ id: group.id, characterIds: [ada] });
  expect((await api.access.explain(question)).decidedBy).toMatchObject({ type: "group", group: { id: group.id } });
});

test("a revocation's reason, and who took a member out, are told to those who may read the audit log", async () => {
  const { tag, vehicleId, ada, grant } = await smallFleet(api);
  const { id } = await api.groups.create({ name: `Taxis ${tag}` });
  await api.grants.create({ vehicleId, groupId: id, level: "Drive" });
  await api.groups.addMembers({ id, characterIds: [ada] });
  await (await staff("admin")).api.groups.removeMembers({ id, characterIds: [ada], reason: "Sacked" });
  await api.grants.revoke({ id: (await grant(ada, "Passenger")).id, reason: "banned for ramming" });

  const told = async (role) =>
    (await (await staff(role)).api.access.explain({ vehicleId, characterId: ada, level: "Drive" })).nearMisses.map(
      ({ sentence }) => sentence,
    );
  expect(await told("support")).toEqual([
    expect.stringMatching(/revoked by Command line on .* \(banned for ramming\)/),
    expect.stringMatching(/taken out of Taxis .* by Test admin on .* \(Sacked\)/),
  ]);
  expect(await told("designer")).toEqual([expect.stringMatching(/taken out of .* by Test admin [^(]*$/)]);
});

test.each(["character", "vehicle"])("a removed %s is said to be so, found, and offered no grant", async (kind) => {
  const { tag, vehicleId, plate, ada, grant } = await smallFleet(api);
  const [id, name] = kind === "vehicle" ? [vehicleId, plate] : [ada, "Ada"];
  await grant(ada, "Drive");
  const removal = await api[`${kind}s`].remove({ id, reason: "A duplicate" });
  const question = { vehicleId, characterId: ada, level: "Drive" };
  const sentence = expect.stringMatching(`${name} was removed from the fleet by Command line on .* .A duplicate.`);
  expect(await api.access.explain(question)).toMatchObject({ sentence, removed: [kind], mends: [] });
  expect((await api.system.search({ search: tag })).items.at(-1)).toMatchObject({ id, detail: "Removed" });

  await api[`${kind}s`].restore({ id });
  expect(await api.access.explain(question)).toMatchObject({ allowed: true, removed: [] });
  expect(await api.access.explain({ ...question, at: await momentOf(removal) })).toMatchObject({
    sentence,
    removed: [],
  });
});

const step = fc.record({
  act: fc.constantFrom(
    "grant",
    "grant",
    "groupGrant",
    "join",
    "join",
    "leave",
    "revoke",
    "transfer",
    "toGroup",
    "toGroup",
    "impound",
    "release",
    "removeGroup",
    "locks",
    "strip",
    "remove",
    "undo",
    "undo",
  ),
  who: fc.nat(2),
  level: fc.constantFrom(...LEVELS),
  brief: fc.boolean(),
});

test("the decision and every listing agree, now and about the past", { timeout: 300_000 }, async () => {
  const seen = new Set();
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 16 }), async (steps) => {
    const { tag, vehicleId, owner, ada, bo, holders } = await smallFleet(api);
    const characters = [owner, ada, bo];
    const { id: groupId } = await api.groups.create({ name: tag });
    const done = [];
    const past = [];
    await api.groups.addMembers({ id: groupId, characterIds: [bo] });

    async function transfer(to) {
      const { owner, ownerGroup } = await api.vehicles.get({ id: vehicleId });
      const expected = { expectedOwnerId: owner?.id ?? null, expectedOwnerGroupId: ownerGroup?.id };
      return api.vehicles.transfer({ id: vehicleId, ...to, ...expected });
    }

    for (const { act, who, level, brief } of steps) {
      const characterId = characters[who];
      const expiresAt = brief ? inHours(0.3 / 3600) : null;
      const acts = {
        grant: async () => (await api.grants.create({ vehicleId, characterId, level, expiresAt })).receipt,
        groupGrant: async () => (await api.grants.create({ vehicleId, groupId, level })).receipt,
        join: () => api.groups.addMembers({ id: groupId, characterIds: [characterId] }),
        leave: () => api.groups.removeMembers({ id: groupId, characterIds: [characterId] }),
        revoke: async () => (await api.grants.bulkRevoke({ grants: { matching: { vehicleId, level } } })).receipt,
        transfer: () => transfer({ ownerId: brief ? null : characterId }),
        toGroup: () => transfer({ ownerGroupId: groupId }),
        impound: () => api.vehicles.impound({ id: vehicleId, reason: "Unpaid fines" }),
        release: () => api.vehicles.releaseImpound({ id: vehicleId }),
        removeGroup: () => api.groups.remove({ id: groupId }),
        locks: () => api.vehicles.changeLocks({ id: vehicleId }),
        strip: () => api.characters.revokeEverything({ id: characterId }),
        remove: () => api.characters.remove({ id: characterId }),
        undo: () => api.audit.undo({ change: done.at(-1 - who) ?? 1 }),
      };
      // A step may be refused, but never by a fault.
      const receipt = await acts[act]().catch((error) => void expect(error.status).toBeLessThan(500));
      if (!receipt?.change) continue;
      done.push(receipt.change);
      if (act === "grant" && brief) await sleep(Date.parse(expiresAt) - Date.now() + 5);
      else past.push({ at: await momentOf(receipt), held: await holders() });
    }

    const held = await holders();
    const vehicle = await api.vehicles.get({ id: vehicleId });
    const inForce = (await api.grants.list({ vehicleId })).items;
    const members = (await api.characters.list({ groupId })).items.map(({ id }) => id);
    const stranger = await api.characters.create({ id: `stranger-${tag}`, name: "Stranger" });
    const losses = vehicle.impound
      ? []
      : (await api.vehicles.previewTransfer({ id: vehicleId, ownerId: stranger.id })).losses;
    const suspended = (await api.vehicles.previewImpound({ id: vehicleId })).losses.items;
    expect(vehicle.grantCount).toBe(inForce.length);

    for (const characterId of characters) {
      const decided = async (at) =>
        (await api.access.explain({ vehicleId, characterId, level: "Use", at })).heldLevel ?? undefined;
      const level = await decided();
      const reaching = inForce.filter(
        ({ grantee }) => grantee.id === characterId || (grantee.id === groupId && members.includes(characterId)),
      );
      expect(held[characterId]).toBe(level);
      expect((await api.access.ofCharacter({ id: characterId })).items[0]?.level).toBe(level);
      expect(losses.find(({ character }) => character.id === characterId)?.level).toBe(level);
      expect(suspended.find(({ character }) => character.id === characterId)?.level).toBe(level);
      const owns = vehicle.owner?.id === characterId || (vehicle.ownerGroup && members.includes(characterId));
      const byRight = owns ? "Drive" : LEVELS.findLast((name) => reaching.some((grant) => grant.level === name));
      const whileSuspended = (await api.access.ofCharacter({ id: characterId, suspended: true })).items[0]?.level;
      expect([level, whileSuspended]).toEqual(vehicle.impound ? [undefined, byRight] : [byRight, undefined]);
      if (vehicle.impound && byRight) seen.add("suspended");
      if (vehicle.ownerGroup && owns && level) seen.add("through the owning group");
      for (const moment of past) expect(await decided(moment.at)).toBe(moment.held[characterId]);
    }
  });
  // Few random runs end with a group as the owner.
  const examples = [
    ["toGroup", "join", "grant", "impound", "leave", "release"],
    ["groupGrant", "toGroup", "grant", "impound", "removeGroup", "undo"],
  ].map((acts) => [acts.map((act) => ({ act, who: 0, level: "Passenger", brief: false }))]);
  await fc.assert(property, { seed: 5, examples, numRuns: 14, endOnFailure: true });
  expect(seen).toEqual(new Set(["suspended", "through the owning group"]));
});
