import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { sheetsOf } from "@/lib/server/testing/sheets";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";

const { api, fetch } = await testApp();
await api.demo.add();

const { preview, importSheet, exported } = sheetsOf({ api, fetch });

test.skipIf(sharedIsMissing)("the sample imports into the demo, and changes nothing when run again", async () => {
  const sample = readFileSync(sharedPath("samples/grants.csv"));
  const report = await importSheet("grants", sample, { zone: "Europe/Berlin" });
  expect(report).toMatchObject({ errors: [], zone: "Europe/Berlin", counts: { create: 5, change: 0, skip: 0 } });
  expect(report.rows[0]).toEqual({
    vehicle: "TAXI-12",
    character: "ada-okafor",
    level: "Drive",
    expires: "2031-05-23T21:59:59.999Z",
    reason: "Night shift",
  });
  expect(await importSheet("grants", sample, { zone: "Europe/Berlin" })).toMatchObject({
    counts: { create: 0, change: 0, skip: 5 },
    receipt: { change: null },
  });
});

test("a sheet as people save it means what a clean one does", async () => {
  const clean = await preview("grants", "Vehicle,Character,Level,Expires\nVAN-02,emile-roux,Drive,2031-05-23\n");
  const saved = await preview(
    "grants",
    "\uFEFFKeys for May;;;\r\n\r\n LEVEL ;expires;Character; vehicle\r\n;;;\r\n drive ;23 May 2031; Emile  Roux ;van-02\r\n",
  );
  expect(clean.rows).toHaveLength(1);
  expect(saved).toMatchObject({ rows: clean.rows, errors: [], plan: [{ row: 5 }] });
});

test("every bad cell is reported with its row, and nothing is applied", async () => {
  const { plate, ada, owner, holders } = await smallFleet(api);
  await smallFleet(api);
  const rows = [`${plate},${ada},Drive,`, `${plate},Ada,Fly,03/04/2031`, "NOPE,7.65612E+16,Use,"];
  const { errors, receipt } = await importSheet("grants", ["Vehicle,Character,Level,Expires", ...rows].join("\n"));
  expect(errors.map(({ row, column, message }) => `${row} ${column}: ${message}`)).toEqual([
    expect.stringMatching(/^3 Character: “Ada” is ambiguous: it fits \d+ characters/),
    expect.stringMatching(/^3 Level: “Fly” is not a level/),
    expect.stringMatching(/^3 Expires: .* 3 April 2031 or 4 March 2031/),
    expect.stringMatching(/^4 Vehicle: No vehicle/),
    expect.stringMatching(/^4 Character: .*spreadsheet has rounded/),
  ]);
  expect(receipt).toBeNull();
  expect(await holders()).toEqual({ [owner]: "Drive" });
});

test("two rows that disagree are an error, and a repeat is skipped", async () => {
  const { errors, plan } = await preview("characters", "Id,Name\nx,One\nx,One\nx,Two");
  expect(plan.map(({ action }) => action)).toEqual(["create", "skip"]);
  expect(errors).toMatchObject([{ row: 4, message: expect.stringContaining("Row 2 says something else") }]);
});

test("a row takes the place of a grant in force, and of one that has run out", async () => {
  const { plate, ada, bo, vehicleId, grant } = await smallFleet(api);
  await grant(ada, "Drive", { reason: "Old" });
  await grant(bo, "Drive", { expiresAt: new Date(Date.now() + 2000).toISOString() });
  const inForce = async () => (await api.grants.list({ vehicleId, status: "active" })).items;
  await expect.poll(inForce, { timeout: 20_000, interval: 250 }).toHaveLength(1);

  const sheet = `Vehicle,Character,Level,Reason\n${plate},${ada},Drive,New\n${plate},${bo},Drive,New`;
  expect((await importSheet("grants", sheet)).counts).toEqual({ create: 1, change: 1, skip: 0 });
  expect((await inForce()).map(({ reason, expiresAt }) => [reason, expiresAt])).toEqual([
    ["New", null],
    ["New", null],
  ]);
});

test("two vehicles can swap plates, and a new owner ends grants", async () => {
  const [a, b] = [await smallFleet(api), await smallFleet(api)];
  await a.grant(a.ada, "Drive");
  const { plan } = await importSheet(
    "vehicles",
    `Id,Plate,Owner\n${a.vehicleId},${b.plate},${a.bo}\n${b.vehicleId},${a.plate},${b.owner}`,
  );
  expect(plan[0].note).toContain("That ends 1 grant.");
  expect(await api.vehicles.get({ id: a.vehicleId })).toMatchObject({ plate: b.plate, model: { id: a.modelId } });
  expect(await a.holders()).toEqual({ [a.bo]: "Drive" });
});

test("a plate clash blames the row that asks for the plate, wherever its holder's row is", async () => {
  const [a, b] = [await smallFleet(api), await smallFleet(api)];
  const { errors } = await preview("vehicles", `Id,Plate\n${a.vehicleId},${b.plate}\n${b.vehicleId},${b.plate}`);
  expect(errors).toEqual([
    { row: 2, column: "Plate", message: `The plate ${b.plate} is taken by the vehicle ${b.vehicleId}.` },
  ]);
});

describe("where one vehicle's id is another's plate", async () => {
  const { modelId, plate, ada } = await smallFleet(api);
  await api.vehicles.create({ id: "2", plate: "1", modelId });
  await api.vehicles.create({ id: "1", plate: "2", modelId });
  const grantUnder = (title, cell = "2") => preview("grants", `${title},Character,Level\n${cell},${ada},Use`);

  test("the column's title says which is meant", async () => {
    expect((await grantUnder("Vehicle ID")).rows).toMatchObject([{ vehicle: "1" }]);
    expect((await grantUnder("Plate")).rows).toMatchObject([{ vehicle: "2" }]);
    expect((await grantUnder("Vehicle ID", plate)).errors[0].message).toMatch(
      /^No vehicle has the id .* It is the plate of one/,
    );
  });

  test("a title that does not say is refused", async () => {
    expect((await grantUnder("Vehicle")).errors[0].message).toContain("“2” is ambiguous");
    expect((await preview("vehicles", `Vehicle,Owner\n2,${ada}`)).errors[0].message).toContain("“2” is ambiguous");
  });

  test("an export says which", async () => {
    await api.grants.create({ vehicleId: "2", characterId: ada, level: "Drive" });
    expect(await exported("grants")).toContain(`\nid:2,${ada},Drive`);
    expect((await grantUnder("Vehicle", "id:2")).rows).toMatchObject([{ vehicle: "1" }]);
  });
});

describe("a long number", async () => {
  await api.characters.create({ id: "long", name: "Long", steamId: "76561198012345678" });
  await api.characters.create({ id: "round", name: "Round", steamId: "76561198012345600" });
  const characters = (...rows) => preview("characters", ["Id,Name,Steam ID", ...rows].join("\n"));
  const intact = "intact,Intact,76561198000000123";

  test.each([
    ["long,Long,7.6561198E+016"],
    ["long,Long,76561198012345600"],
    ["long,Long,76561198012345700", intact],
    ["long,Long,76561200000000000", intact],
    ["long,Long,76561198012345680", intact],
    ["new,New,76561198012345600"],
    ["76561198012345600,New,"],
  ])("that was rounded is refused: %s", async (...rows) => {
    expect((await characters(...rows)).errors).toMatchObject([{ row: 2, message: expect.stringContaining("rounded") }]);
  });

  test.each([
    ["round,Renamed,76561198012345600"],
    ["new,New,'76561198012345600"],
    ["new,New,76561198012345600", intact],
    ["long,Long,76561198012345679"],
  ])("that was not is taken: %s", async (...rows) => {
    expect(await characters(...rows)).toMatchObject({ errors: [], counts: { skip: 0 } });
  });
});

test("the id of a removed demo vehicle is free", async () => {
  const { api } = await testApp();
  await api.demo.add();
  await api.demo.remove({});
  expect(await sheetsOf({ api }).preview("vehicles", "Id,Plate\npd-101,MINE")).toMatchObject({
    errors: [],
    counts: { create: 1 },
  });
});

describe("an export", async () => {
  const { plate, vehicleId } = await smallFleet(api);
  await api.characters.create({ id: "-1", name: '=HYPERLINK("x"); 1,2', steamId: "76561190000000009" });
  await api.characters.create({ id: "quoted", name: "'=kept" });
  await api.characters.create({ id: "garbled", name: "Zo\uFFFD" });
  await api.grants.create({
    vehicleId,
    characterId: "-1",
    level: "Use",
    reason: "@home",
    expiresAt: "2031-01-02T03:04:05.678Z",
  });

  test.each(["characters", "vehicles", "grants"])("of %s imports again unchanged", async (kind) => {
    const { counts, errors } = await preview(kind, await exported(kind), { zone: "Pacific/Auckland" });
    expect({ errors, ...counts }).toMatchObject({ errors: [], create: 0, change: 0 });
    expect(counts.skip).toBeGreaterThan(20);
  });

  test("keeps formulas as text", async () => {
    expect(await exported("characters")).toContain(`'-1,"'=HYPERLINK(""x""); 1,2"`);
    expect(await exported("grants")).toContain(`${plate},'-1,Use,2031-01-02T03:04:05.678Z,'@home`);
  });
});

test("a long import tells its progress, and an export has every page", async () => {
  const rows = Array.from({ length: 5001 }, (_, index) => `many-${index},Many ${index}`);
  const { events, counts, plan } = await importSheet("characters", ["Id,Name", ...rows].join("\n"), { maxRows: 3 });
  expect(events).toContainEqual({ type: "progress", stage: "writing", done: 5000, total: 5001 });
  expect([...new Set(events.map(({ stage }) => stage))]).toEqual([
    "reading",
    "checking",
    "writing",
    "saving",
    undefined,
  ]);
  expect([counts.create, plan.length]).toEqual([5001, 3]);
  expect((await exported("characters")).match(/^many-/gm)).toHaveLength(5001);
});
