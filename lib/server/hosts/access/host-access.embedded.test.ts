import { expect, test, vi } from "vitest";
import { LEVELS } from "@/lib/access/levels";
import { adaOnFoot } from "@/lib/diagnosis/testing";
import { write } from "@/lib/server/core/changes/write";
import { removeVehicle } from "@/lib/server/fleet/removals";
import { testApp } from "@/lib/server/testing/app";
import { inHours, smallFleet } from "@/lib/server/testing/fleet";
import { sheetsOf } from "@/lib/server/testing/sheets";

const { api, app, fetch, clientWith } = await testApp();
const writer = { store: app.store, caller: { id: null, name: "Test" } };
await api.demo.add();
await app.hostAccess.keepCopy();
const host = clientWith((await api.hosts.create({ name: "Main" })).key).api.host;

/** Runs `ask` while a change holds the database, and then rolls that back. A call that needs the database never ends. */
async function whileHeld(ask, uncommitted = async () => {}) {
  let answer;
  await write(writer, async (change) => {
    await uncommitted(change);
    answer = await ask();
    return { unchanged: "Held." };
  });
  return answer;
}

/** The copy must give the database's verdicts, and the first sentence of its answers. */
async function expectSameAnswers(characterIds, vehicleIds) {
  const questions = characterIds.flatMap((characterId) =>
    vehicleIds.flatMap((vehicleId) => LEVELS.map((level) => ({ characterId, vehicleId, level }))),
  );
  const askAll = (ask) => Promise.all(questions.map((question) => ask(question).catch(({ message }) => message)));
  const held = await whileHeld(() => askAll(host.access));
  const explained = await askAll(api.access.explain);
  expect(held).toEqual(
    explained.map((answer) => {
      const { allowed, heldLevel, sentence } = answer;
      return sentence ? { allowed, heldLevel, sentence: /^.*?\.(?= [A-Z])/.exec(sentence)[0] } : answer;
    }),
  );
}

test("what was there at the start is answered while the database is held", async () => {
  const grants = await app.db.grant.findMany({ where: { characterId: { not: null } }, take: 5 });
  expect(grants).toHaveLength(5);
  await expectSameAnswers(
    [...grants.map(({ characterId }) => characterId), "nobody"],
    [...grants.map(({ vehicleId }) => vehicleId), "nothing"],
  );
});

test("each change shows as soon as it is acknowledged", async () => {
  const { vehicleId: id, owner, ada, bo, grant, tag } = await smallFleet(api);
  const group = await api.groups.create({ name: "Night shift" });
  const backup = new File([await (await fetch("/backup")).blob()], "backup.gz");
  const steps = [
    () => grant(ada, "Passenger", { expiresAt: inHours(1) }),
    async () => {
      const [given] = (await api.grants.list({ vehicleId: id })).items;
      await api.grants.update({ id: given.id, expiresAt: inHours(2) });
    },
    () => api.grants.create({ vehicleId: id, groupId: group.id, level: "Drive" }),
    () => api.groups.addMembers({ id: group.id, characterIds: [bo] }),
    () => api.vehicles.impound({ id, reason: "Parked on the pier" }),
    () => api.vehicles.releaseImpound({ id }),
    () => api.vehicles.update({ id, plate: `N-${tag}` }),
    () => api.characters.update({ id: ada, name: "Adeline" }),
    async () => api.audit.undo(await api.vehicles.changeLocks({ id })),
    () => api.vehicles.transfer({ id, ownerId: null, ownerGroupId: group.id, expectedOwnerId: owner }),
    () => api.groups.removeMembers({ id: group.id, characterIds: [bo] }),
    // Large enough to be read on the sheets' thread.
    () =>
      sheetsOf({ api, fetch }).importSheet("grants", `Vehicle,Character,Level\n${`${id},${ada},Drive\n`.repeat(3000)}`),
    () => api.vehicles.remove({ id }),
    async () => {
      await api.backups.restore(backup);
      await app.hostKeys.reload();
    },
  ];
  for (const step of steps) {
    await step();
    await expectSameAnswers([owner, ada, bo], [id]);
  }
});

test("a change that is under way or rolled back does not show", async () => {
  const { vehicleId, owner } = await smallFleet(api);
  const ask = () => host.access({ vehicleId, characterId: owner, level: "Drive" });
  expect(await whileHeld(ask, (change) => removeVehicle(change, { id: vehicleId }))).toMatchObject({ allowed: true });
  expect(await whileHeld(ask)).toMatchObject({ allowed: true });
});

test("a grant runs out while the database is held", async () => {
  const { vehicleId, ada, grant } = await smallFleet(api);
  await grant(ada, "Drive", { expiresAt: inHours(1) });
  const ask = () => host.access({ vehicleId, characterId: ada, level: "Drive" });
  const answers = await whileHeld(async () => {
    const before = await ask();
    vi.spyOn(Date, "now").mockReturnValue(Date.parse(inHours(2)));
    return [before, await ask()];
  });
  expect(answers).toMatchObject([{ allowed: true }, { allowed: false }]);
});

test("a first report needs no database, even with a key that was made just before", async () => {
  const { key } = await api.hosts.create({ name: "New" });
  const report = () => clientWith(key).api.host.report({ bootId: "first", sequence: 1, ...adaOnFoot() });
  expect(await whileHeld(report)).toMatchObject({ accepted: true });
});
