import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";

const { api, fetch } = await testApp();
await api.demo.add();

const asFile = (text) => new File([text], "sheet.csv", { type: "text/csv" });
const preview = (kind, text, options) => api.sheets.preview({ kind, file: asFile(text), ...options });
const exported = async (kind) => (await fetch(`/sheets/${kind}`)).text();

async function importSheet(kind, text, options) {
  const events = [];
  for await (const event of await api.sheets.import({ kind, file: asFile(text), ...options })) events.push(event);
  return { ...events.at(-1).report, events };
}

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

test("an import of grants can be undone", async () => {
  const { plate, ada, owner, holders } = await smallFleet(api);
  const { receipt } = await importSheet("grants", `Vehicle,Character,Level\n${plate},${ada},Use`);
  expect(await holders()).toHaveProperty(ada, "Use");
  await api.audit.undo({ change: receipt.change });
  expect(await holders()).toEqual({ [owner]: "Drive" });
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

describe("an export", async () => {
  const { plate, vehicleId } = await smallFleet(api);
  await api.characters.create({ id: "-1", name: '=HYPERLINK("x"); 1,2', steamId: "76561190000000009" });
  await api.characters.create({ id: "quoted", name: "'=kept" });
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
  expect([counts.create, plan.length]).toEqual([5001, 3]);
  expect((await exported("characters")).match(/^many-/gm)).toHaveLength(5001);
});
