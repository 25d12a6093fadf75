import { expect, onTestFinished, test } from "vitest";
import { openTestApp, testApp } from "@/lib/server/testing/app";

const { api } = await testApp();
const ids = ({ items }) => items.map(({ id }) => id).sort();

test("the demo goes without touching real rows or what they use, and can come back", async () => {
  await api.characters.create({ id: "bo-lindqvist", name: "The real Bo" });
  await api.demo.add();
  expect(await api.system.overview()).toMatchObject({ vehicles: 25, characters: 40, modelsWithoutLayout: 0 });
  expect(await api.characters.get({ id: "bo-lindqvist" })).toMatchObject({ name: "The real Bo", demo: false });

  const { model } = await api.vehicles.get({ id: "amb-01" });
  await api.vehicles.create({ id: "real", plate: "REAL", modelId: model.id, ownerId: "cy-moreau" });
  await api.grants.create({ vehicleId: "van-19", characterId: "bo-lindqvist", level: "Drive" });
  await api.demo.remove();

  expect(await api.demo.status()).toEqual({ present: false });
  expect(ids(await api.vehicles.list({}))).toEqual(["real", "van-19"]);
  expect(ids(await api.characters.list({}))).toEqual(["bo-lindqvist", "cy-moreau"]);
  expect((await api.models.list({})).items.map(({ name }) => name).sort()).toEqual(["Ambulance", "Van"]);
  expect((await api.vehicles.get({ id: "real" })).owner.id).toBe("cy-moreau");
  expect((await api.access.explain({ vehicleId: "van-19", characterId: "bo-lindqvist", level: "Drive" })).allowed).toBe(
    true,
  );

  await api.demo.add();
  expect(await api.system.overview()).toMatchObject({ vehicles: 26, characters: 40 });
});

async function withDemo() {
  const opened = await openTestApp();
  onTestFinished(() => opened.app.close());
  await opened.api.demo.add();
  return opened;
}

test("the police own their cars, and one vehicle is impounded", async () => {
  const { api } = await withDemo();
  const asked = { vehicleId: "pd-101", characterId: "priya-nair", level: "Drive" } as const;
  expect((await api.access.explain(asked)).decidedBy).toMatchObject({
    type: "owning-group",
    group: { name: "Police" },
  });
  expect(ids(await api.vehicles.list({ status: "impounded" }))).toEqual(["aj-6726"]);
});

test("a demo group stays for a vehicle of the community's that it owns, or whose keys would end with it", async () => {
  const { api } = await withDemo();
  const [mechanics] = (await api.groups.list({ search: "mechanics" })).items;
  await api.vehicles.create({ id: "real", plate: "REAL", modelId: (await api.models.create({ name: "Own" })).id });
  await api.vehicles.transfer({ id: "real", ownerGroupId: mechanics.id, expectedOwnerId: null });
  await api.characters.create({ id: "real", name: "Rea Lee" });
  await api.grants.create({ vehicleId: "pd-101", characterId: "real", level: "Drive" });
  await api.demo.remove();
  expect((await api.groups.list({})).items.map(({ name }) => name)).toEqual(["Mechanics", "Police"]);
  expect((await api.access.explain({ vehicleId: "pd-101", characterId: "real", level: "Drive" })).allowed).toBe(true);
});

test("what was edited stays, one tie keeps one row, and the preview names both what stays and what goes", async () => {
  const { api } = await withDemo();
  const [police] = (await api.groups.list({ search: "police" })).items;
  await api.characters.create({ id: "real", name: "Rea Lee" });
  await api.groups.addMembers({ id: police.id, characterIds: ["real"] });
  await api.grants.create({ vehicleId: "van-07", characterId: "real", level: "Drive" });
  await api.grants.create({ vehicleId: "tow-01", characterId: "ada-okafor", level: "Drive" });
  await api.vehicles.update({ id: "taxi-12", plate: "MINE-1" });
  const early = await api.demo.previewRemove({});
  await api.characters.update({ id: "milo-tran", name: "Milo Mine" });

  const refusal = await api.demo.remove({ fingerprint: early.fingerprint }).catch((error) => error);
  const { notes, losses, fingerprint } = refusal.data.preview;
  expect(notes).toEqual([
    "The vehicle MINE-1 stays as your own: it was edited.",
    "The character Milo Mine stays as your own: it was edited.",
    "The vehicle VAN-07 stays as your own: a grant ties it to Rea Lee.",
    "The group Police stays as your own: membership ties it to Rea Lee.",
    "The character Yusuf Demir stays as your own: the grants on VAN-07 would end with its owner.",
    "The model Taxi stays as your own: it is the model of MINE-1.",
    "The model Van stays as your own: it is the model of VAN-07.",
    expect.stringMatching(/^To be removed, 23 vehicles: AJ-2207, .*PD-101.*TOW-01/),
    expect.stringMatching(/^To be removed, 38 characters: Ada Okafor, /),
    "To be removed, 4 groups: Applejack Cabs, Mechanics, Orchard Crew, Paramedics.",
    "To be removed, 3 models: Ambulance, Pickup, Sedan.",
  ]);
  expect(losses.items.map(({ character, vehicle }) => `${character.name} ${vehicle.plate}`)).toEqual([
    "Milo Mine AJ-7381",
    ...["AMB-01", "AMB-02", "PD-101", "PD-102", "PD-140"].map((plate) => `Rea Lee ${plate}`),
  ]);

  expect((await api.demo.remove({ fingerprint })).summary).toMatch(/Kept as your own: MINE-1, Milo Mine, VAN-07/);
  expect(ids(await api.vehicles.list({}))).toEqual(["taxi-12", "van-07"]);
  expect(ids(await api.characters.list({}))).toEqual(["milo-tran", "real", "yusuf-demir"]);
  expect((await api.access.explain({ vehicleId: "van-07", characterId: "real", level: "Drive" })).allowed).toBe(true);
});

test("the demo's ids are free once it has gone, for staff, sheets and game servers", async () => {
  const { api, clientWith } = await withDemo();
  const earlier = await api.vehicles.remove({ id: "van-19" });
  await api.demo.remove();
  const { id: modelId } = await api.models.create({ name: "Cruiser" });
  const own = { demo: false, removedAt: null };

  expect(await api.characters.create({ id: "ada-okafor", name: "Ada" })).toMatchObject({ ...own, vehiclesOwned: 0 });
  expect(await api.vehicles.create({ id: "pd-101", plate: "PD-101", modelId })).toMatchObject({ ...own, owner: null });
  await api.vehicles.create({ id: "van-19", plate: "OTHER", modelId });
  await expect(api.audit.undo({ change: earlier.change })).rejects.toThrow(/its id has gone to another/);

  const { host } = clientWith((await api.hosts.create({ name: "Main" })).key).api;
  await host.uploadCharacters({ characters: [{ id: "cy-moreau", name: "Cy" }] });
  await host.uploadVehicles({ vehicles: [{ id: "pd-102", plate: "PD-102" }] });
  await host.uploadVehicles({ vehicles: [{ id: "pd-102", ownerId: "cy-moreau" }] });
  expect(await api.vehicles.get({ id: "pd-102" })).toMatchObject({ ...own, model: null, owner: { name: "Cy" } });

  async function importSheet(kind, text) {
    for await (const event of await api.sheets.import({ kind, file: new File([text], "sheet.csv"), zone: "UTC" }))
      if (event.report) expect(event.report.errors).toEqual([]);
  }
  await importSheet("characters", "ID,Name\nbo-lindqvist,Bo");
  await importSheet("vehicles", "ID,Plate,Model,Owner\npd-140,PD-140,Cruiser,bo-lindqvist");
  expect(await api.vehicles.get({ id: "pd-140" })).toMatchObject({ ...own, owner: { name: "Bo" } });
  expect(await api.demo.status()).toEqual({ present: false });
});

test("what is restored after the demo has gone is the community's own, and gives the simulated host nothing to run", async () => {
  const { api, app } = await withDemo();
  const [ambulance] = (await api.models.list({ search: "ambulance" })).items;
  const earlier = await api.vehicles.remove({ id: "van-19" });
  await api.demo.remove();

  expect((await api.vehicles.previewRestore({ id: "pd-101" })).notes).toEqual([
    "Its model, Sedan, comes back too.",
    expect.stringMatching(/without any ownership or access/),
  ]);
  await api.vehicles.restore({ id: "pd-101" });
  await api.audit.undo({ change: earlier.change });
  await api.characters.restore({ id: "ada-okafor" });
  await api.models.restore({ id: ambulance.id });
  expect(await app.db.vehicle.findMany({ where: { removedAt: null } })).toMatchObject([
    { demo: false },
    { demo: false },
  ]);
  expect(await api.demo.status()).toEqual({ present: false });
});
