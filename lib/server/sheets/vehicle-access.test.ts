import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { sheetsOf } from "@/lib/server/testing/sheets";

const { api, fetch } = await testApp();
const { preview, importSheet, exported } = sheetsOf({ api, fetch });

/** Ada is in the group that owns it, and Bo has a grant. */
async function policeCar() {
  const fleet = await smallFleet(api);
  const { tag, vehicleId: id, ada, bo, owner, grant } = fleet;
  const group = await api.groups.create({ name: `Police ${tag}` });
  await api.groups.addMembers({ id: group.id, characterIds: [ada] });
  await api.vehicles.transfer({ id, ownerGroupId: group.id, expectedOwnerId: owner });
  await grant(bo, "Passenger");
  return { ...fleet, id, group, impound: () => api.vehicles.impound({ id, reason: "=Fines, unpaid" }) };
}

const losers = ({ losses }) => losses.items.map(({ character }) => character.name).sort();

test("importing an export changes nothing", async () => {
  const { impound, group } = await policeCar();
  await impound();
  expect(await exported("vehicles")).toContain(`,,${group.name},yes,`);
  for (const kind of ["vehicles", "grants"] as const)
    expect(await preview(kind, await exported(kind))).toMatchObject({
      errors: [],
      notes: [],
      counts: { create: 0, change: 0 },
    });
});

test("a sheet without the columns keeps a group and an impound", async () => {
  const { id, tag, owner, group, impound } = await policeCar();
  expect((await preview("vehicles", `Id,Owner\n${id},${owner}`)).errors).toMatchObject([
    { column: "Owner", message: expect.stringContaining(`belongs to the group ${group.name}`) },
  ]);
  await impound();
  await importSheet("vehicles", `Id,Plate,Owner\n${id},N-${tag},`);
  expect(await api.vehicles.get({ id })).toMatchObject({
    plate: `N-${tag}`,
    ownerGroup: { id: group.id },
    impound: { reason: "=Fines, unpaid" },
  });
});

test("a sheet gives a vehicle to a group and impounds it, and undo puts both back", async () => {
  const { vehicleId: id, tag, owner, bo, grant, holders } = await smallFleet(api);
  await grant(bo, "Drive");
  const group = await api.groups.create({ name: `Cabs ${tag}` });
  const sheet = `Id;owning group;IMPOUNDED;Impound reason\n${id};cabs ${tag};TRUE;Stolen\nnew-${tag};${group.name};y;Wreck`;
  const shown = await preview("vehicles", sheet);
  expect(losers(shown)).toEqual(["Bo", "Olga"]);
  const { receipt } = await importSheet("vehicles", sheet, { fingerprint: shown.fingerprint });
  for (const each of [id, `new-${tag}`])
    expect(await api.vehicles.get({ id: each })).toMatchObject({
      owner: null,
      ownerGroup: { id: group.id },
      impound: { since: expect.any(String) },
    });

  await api.audit.undo({ change: receipt!.change! });
  expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Drive" });
});

test("an impound's preview lists whom it shuts out, and a sheet rewords and releases it", async () => {
  const { id, ada, bo, holders } = await policeCar();
  const row = (cells: string) => `Id,Impounded,Impound reason\n${id},${cells}`;
  expect(losers(await preview("vehicles", row("yes,Stolen")))).toEqual(["Ada", "Bo"]);
  await importSheet("vehicles", row("yes,Stolen"));
  expect(losers(await preview("vehicles", row("yes,Evidence")))).toEqual([]);
  await importSheet("vehicles", row("yes,Evidence"));
  const { receipt } = await importSheet("vehicles", row("no,Evidence"));
  expect(await holders()).toEqual({ [ada]: "Drive", [bo]: "Passenger" });
  await api.audit.undo({ change: receipt!.change! });
  expect((await api.vehicles.get({ id })).impound).toMatchObject({ reason: "Evidence" });
});

test("an impounded vehicle is not sold or lent by a sheet, unless the row releases it", async () => {
  const { id, owner, ada, impound, holders } = await policeCar();
  await impound();
  expect((await preview("vehicles", `Id,Owner,Owner group\n${id},${owner},`)).errors).toMatchObject([
    { column: "Owner", message: expect.stringContaining("is impounded") },
  ]);
  expect(await preview("grants", `Vehicle,Character,Level\n${id},${ada},Use`)).toMatchObject({
    counts: { create: 0, skip: 1 },
    notes: ["Not given, because the vehicle is impounded: row 2."],
  });
  await importSheet("vehicles", `Id,Owner,Owner group,Impounded\n${id},${owner},,no`);
  expect(await holders()).toEqual({ [owner]: "Drive" });
});

test("undo keeps a new vehicle that has since been impounded", async () => {
  const { receipt } = await importSheet("vehicles", "Id,Plate\ntowed,TOWED");
  await api.vehicles.impound({ id: "towed", reason: "Abandoned" });
  await expect(api.audit.undo({ change: receipt!.change! })).rejects.toThrow(/cannot be undone/);
});

test("cells that contradict each other or say too little are refused", async () => {
  const { id, bo, group } = await policeCar();
  const rows = [`${bo},${group.name},,`, ",Nobody's,,", ",,maybe,", ",,yes,", ",,,Stolen"];
  const sheet = ["Id,Owner,Owner group,Impounded,Impound reason", ...rows.map((cells) => `${id},${cells}`)].join("\n");
  expect((await preview("vehicles", sheet)).errors.map(({ column }) => column)).toEqual([
    "Owner",
    "Owner group",
    "Impounded",
    "Impound reason",
    "Impounded",
  ]);
});
