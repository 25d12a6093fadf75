import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { publishLayout, smallFleet } from "@/lib/server/testing/fleet";
import { sheetsOf } from "@/lib/server/testing/sheets";

const { api, fetch, staff, clientWith } = await testApp();

const startSeason = async () => api.seasons.start({ fingerprint: (await api.seasons.preview()).fingerprint });
const conflict = (message: RegExp) => ({ status: 409, message: expect.stringMatching(message) });

test("with nothing to clear, no season starts", async () => {
  expect(await startSeason()).toMatchObject({ change: null });
  expect(await api.seasons.current()).toEqual({ season: 1, startedAt: null, backup: null });
});

test("nothing is cleared if the backup cannot be written, or for anyone but an admin", async () => {
  const { holders, owner } = await smallFleet(api);
  const { backupFolder, fingerprint } = await api.seasons.preview();
  await expect((await staff("support", "designer")).api.seasons.start({ fingerprint })).rejects.toMatchObject({
    status: 403,
  });
  await rm(backupFolder, { recursive: true, force: true });
  await mkdir(path.dirname(backupFolder), { recursive: true });
  await writeFile(backupFolder, "");
  await expect(startSeason()).rejects.toMatchObject(conflict(/backup failed, so nothing was cleared/));
  await rm(backupFolder);
  expect(await holders()).toEqual({ [owner]: "Drive" });
  expect((await api.seasons.current()).season).toBe(1);
});

test("a preview starts one season, and none once the fleet has grown", async () => {
  const stale = await api.seasons.preview();
  await smallFleet(api);
  await expect(api.seasons.start(stale)).rejects.toMatchObject({
    data: { preview: { clears: { vehicles: stale.clears.vehicles + 1 } } },
  });
  const fresh = await api.seasons.preview();
  const outcomes = await Promise.allSettled([api.seasons.start(fresh), api.seasons.start(fresh)]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect((await api.seasons.current()).season).toBe(fresh.season);
});

test("it keeps staff, keys, layouts and groups, and game servers get a fresh snapshot", async () => {
  const { modelId, ada, tag } = await smallFleet(api);
  await publishLayout(api, modelId);
  const group = await api.groups.create({ name: `Police ${tag}` });
  await api.groups.addMembers({ id: group.id, characterIds: [ada] });
  const support = await staff("support");
  const game = clientWith((await api.hosts.create({ name: `Main ${tag}` })).key).api.host;
  const { cursor } = await game.fleet({});
  const model = await api.models.get({ id: modelId });

  expect((await api.seasons.preview()).clears).toEqual({ characters: 3, vehicles: 1, grants: 0, memberships: 1 });
  await startSeason();

  expect(await game.fleet({ cursor })).toMatchObject({ reset: true, vehicles: [] });
  expect((await support.api.characters.list({})).items).toEqual([]);
  expect((await api.models.get({ id: modelId })).published).toEqual(model.published);
  expect(await api.groups.get({ id: group.id })).toMatchObject({ memberCount: 0 });
});

test("nothing of an old character or vehicle attaches to a new one with its id", async () => {
  const { ada, bo, vehicleId, plate, modelId, grant, holders } = await smallFleet(api);
  await grant(ada, "Drive");
  await api.characters.update({ id: ada, name: "Ada the First" });
  await api.desk.addNote({ characterId: ada, text: "Gets stuck a lot" });
  await api.characters.remove({ id: bo });
  await startSeason();

  for (const id of [ada, bo]) await api.characters.create({ id, name: "Newcomer" });
  await api.vehicles.create({ id: vehicleId, plate, modelId });
  expect(await holders()).toEqual({});
  expect((await api.desk.history({ characterId: ada })).notes).toEqual([]);
  for (const filter of [{ characterId: ada }, { subjectId: ada }])
    expect((await api.audit.list(filter)).items.map(({ action }) => action)).toEqual(["character.create"]);
  const { version } = await api.characters.get({ id: ada });
  await api.characters.update({ id: ada, version, name: "Ada the Second" });

  const at = (await api.audit.list({ limit: 1 })).items[0]!.at;
  await api.characters.remove({ id: bo });
  await api.characters.restore({ id: bo });
  expect((await api.access.explain({ characterId: bo, vehicleId, level: "Use", at })).nearMisses).toEqual([]);
});

test("earlier changes stay readable, and undo and Explain say that their season is over", async () => {
  const { ada, vehicleId, grant } = await smallFleet(api);
  await grant(ada, "Drive");
  const given = (await api.audit.list({ limit: 1 })).items[0]!;
  await sheetsOf({ api, fetch }).importSheet("characters", "Id,Name\nzed,Zed Imported");
  await startSeason();

  const change = given.number;
  expect((await api.audit.list({ search: `#${change}` })).items).toEqual([
    { ...given, undoable: false, earlierSeason: true },
  ]);
  await expect(api.audit.undo({ change })).rejects.toMatchObject(conflict(/new season.*before-season\.backup\.gz/));
  await expect(api.access.explain({ characterId: ada, vehicleId, level: "Use", at: given.at })).rejects.toMatchObject(
    conflict(/lies in an earlier season/),
  );
  expect(await (await fetch("/audit.csv")).text()).toContain("Zed Imported");
});

test("restoring the backup that it names brings the season back", async () => {
  const { ada, grant, holders } = await smallFleet(api);
  await grant(ada, "Passenger");
  await api.desk.addNote({ characterId: ada, text: "Kept" });
  const [before, { season }] = [await holders(), await api.seasons.current()];
  const { change, summary } = await startSeason();
  const { backup } = await api.seasons.current();
  expect(summary).toContain(backup);

  const restored = await api.backups.restore(new File([await readFile(backup!)], "backup.gz"));
  expect(restored.change).toBe(change);
  expect(await holders()).toEqual(before);
  expect((await api.desk.history({ characterId: ada })).notes).toHaveLength(1);
  expect((await api.seasons.current()).season).toBe(season);
});
