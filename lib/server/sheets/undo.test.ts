import { expect, test } from "vitest";
import { SHEET_KINDS } from "@/lib/formats/csv/limits";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { sheetsOf } from "@/lib/server/testing/sheets";

const app = await testApp();
const { api } = app;
const { preview, importSheet, exported } = sheetsOf(app);

const fleet = () => Promise.all(SHEET_KINDS.map(async (kind) => (await exported(kind)).split("\r\n").sort()));

/** Imports, and gives what undoes it. */
async function imported(kind, ...rows) {
  const { receipt, errors } = await importSheet(kind, rows.join("\n"));
  expect({ errors, receipt }).toMatchObject({ errors: [], receipt: { undoable: true } });
  return () => api.audit.undo({ change: receipt.change });
}

test("three imports, undone newest first, leave the fleet as it was", async () => {
  const [a, b] = [await smallFleet(api), await smallFleet(api)];
  const overrides = { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: [1.5, 2, 3] };
  await api.vehicles.setOverrides({ id: a.vehicleId, overrides });
  await a.grant(a.ada, "Drive", { reason: "Kept" });
  await b.grant(b.ada, "Use", { reason: "Old" });
  const before = await fleet();

  const undos = [
    await imported("characters", "Id,Name,Steam ID", "cy,Cy,", `${a.ada},Ada Two,76561198000000123`),
    await imported(
      "vehicles",
      "Id,Plate,Model,Owner",
      `${a.vehicleId},${b.plate},Model ${b.tag},cy`,
      `${b.vehicleId},${a.plate},Model ${b.tag},${b.owner}`,
      "van,VAN,,cy",
    ),
    await imported("grants", "Vehicle,Character,Level,Reason", `van,${a.bo},Use,`, `${b.vehicleId},${b.ada},Use,New`),
  ];
  expect((await api.vehicles.get({ id: a.vehicleId })).overrides.exitOffset).toBeNull();
  for (const undo of undos.reverse()) await undo();
  expect(await fleet()).toEqual(before);
  expect((await api.vehicles.get({ id: a.vehicleId })).overrides).toEqual(overrides);
});

test("the ids of an undone import are free, but not those of a row removed by hand", async () => {
  const { modelId } = await smallFleet(api);
  await (
    await imported("vehicles", "Id,Plate", "again,WRONG", "by-form,WRONG-2")
  )();
  await api.vehicles.create({ id: "by-form", plate: "FORM", modelId });
  await imported("vehicles", "Id,Plate", "again,RIGHT");
  expect(await api.vehicles.get({ id: "again" })).toMatchObject({ plate: "RIGHT", removedAt: null });

  await api.vehicles.remove({ id: "again" });
  expect((await preview("vehicles", "Id,Plate\nagain,RIGHT")).errors[0].message).toContain("was removed");
});

test("an undo says what it will do, and keeps a later change to another field", async () => {
  const { ada, tag } = await smallFleet(api);
  const { receipt } = await importSheet("characters", `Id,Name\n${ada},Ada Two\nnew-${tag},New`);
  await api.characters.update({ id: ada, steamId: "76561198000000124" });
  expect((await api.audit.previewUndo({ change: receipt.change })).notes).toEqual([
    "Removes 1 character that the import created.",
    "Puts back what was changed in 1 character.",
  ]);
  await api.audit.undo({ change: receipt.change });
  expect(await api.characters.get({ id: ada })).toMatchObject({ name: "Ada", steamId: "76561198000000124" });
});

const CONFLICTS = {
  "the name of Ada Two has been changed since. Change": ({ ada }) => [
    ["characters", `Id,Name\n${ada},Ada Two`],
    () => api.characters.update({ id: ada, name: "Ada Three" }),
  ],
  "Ada Two has since been removed. Change": ({ ada }) => [
    ["characters", `Id,Name\n${ada},Ada Two`],
    () => api.characters.remove({ id: ada }),
  ],
  "New, which it created, has since come into use. Change": ({ tag, grant }) => [
    ["characters", `Id,Name\nnew-${tag},New`],
    () => grant(`new-${tag}`, "Use"),
  ],
  "USED, which it created, has since come into use. Change": ({ ada }) => [
    ["vehicles", "Id,Plate\nused,USED"],
    () => api.vehicles.transfer({ id: "used", ownerId: ada, expectedOwnerId: null }),
  ],
  "has since gone to the vehicle taker": ({ tag, vehicleId, plate, modelId }) => [
    ["vehicles", `Id,Plate\n${vehicleId},N-${tag}`],
    () => api.vehicles.create({ id: "taker", plate, modelId }),
  ],
  "has since been removed. Change": ({ vehicleId, modelId }) => [
    ["vehicles", `Id,Model\n${vehicleId},`],
    () => api.models.remove({ id: modelId }),
  ],
  "the layout of": ({ vehicleId }) => [
    ["vehicles", `Id,Model\n${vehicleId},`],
    () =>
      api.vehicles.setOverrides({
        id: vehicleId,
        overrides: { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: [1, 2, 3] },
      }),
  ],
  "a later change conflicts with it. Change": ({ vehicleId, ada, bo, grant }) => [
    ["vehicles", `Id,Owner\n${vehicleId},${bo}`],
    () => grant(ada, "Use"),
  ],
};

test.each(Object.keys(CONFLICTS))("an undo is refused whole, with its cause: %s", async (cause) => {
  const [sheet, later] = CONFLICTS[cause](await smallFleet(api));
  const undo = await imported(...sheet);
  await later();
  const before = await fleet();
  await expect(undo()).rejects.toMatchObject({ code: "CONFLICT", message: expect.stringContaining(cause) });
  expect(await fleet()).toEqual(before);
});

test("an import of more than a batch is undone whole", async () => {
  const { ada } = await smallFleet(api);
  const before = await fleet();
  const rows = Array.from({ length: 5001 }, (_, index) => `many-${index},MANY-${index},${ada}`);
  await (
    await imported("vehicles", "Id,Plate,Owner", ...rows)
  )();
  expect(await fleet()).toEqual(before);
});
