import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { inHours, smallFleet } from "@/lib/server/testing/fleet";
import { sheetsOf } from "@/lib/server/testing/sheets";

const app = await testApp();
const { api } = app;
const { preview, importSheet } = sheetsOf(app);

const lossesOf = ({ losses }) => losses.items.map(({ character, level, wasOwner }) => [character.id, level, wasOwner]);

test("a new owner's losses are listed, however far down the row is and however few rows are asked for", async () => {
  const { tag, vehicleId, owner, ada, bo, grant } = await smallFleet(api);
  const group = await api.groups.create({ name: `Crew ${tag}` });
  await api.groups.addMembers({ id: group.id, characterIds: [ada] });
  await api.grants.create({ vehicleId, groupId: group.id, level: "Use" });
  await grant(bo, "Passenger");
  const others = Array.from({ length: 300 }, (_, index) => `${tag}-${index},`);
  const sheet = ["Id,Owner", ...others, `${vehicleId},${bo}`].join("\n");

  expect(lossesOf(await preview("vehicles", sheet, { maxRows: 1 }))).toEqual([
    [owner, "Drive", true],
    [ada, "Use", false],
  ]);
  expect(lossesOf(await preview("vehicles", sheet, { offset: 1 }))).toEqual([[ada, "Use", false]]);
});

test("an earlier end is a loss, and a later one is none", async () => {
  const { plate, ada, bo, grant } = await smallFleet(api);
  await grant(ada, "Drive");
  await grant(bo, "Drive", { expiresAt: inHours(1) });
  const end = inHours(48);
  const rows = [`${plate},${ada},Drive,${end}`, `${plate},${bo},Drive,${end}`, `${plate},${bo},Use,2001-01-01`];
  const { losses, notes } = await preview("grants", ["Vehicle,Character,Level,Expires", ...rows].join("\n"));
  expect(losses.items).toMatchObject([{ character: { id: ada }, keeps: { level: "Drive", expiresAt: end } }]);
  expect(notes).toEqual(["Not given, because the end has passed: row 4."]);
});

const STALE = {
  "an owner was added": async ({ tag, modelId, ada }) => {
    await api.vehicles.create({ id: `free-${tag}`, plate: `F-${tag}`, modelId });
    const change = () => api.vehicles.transfer({ id: `free-${tag}`, ownerId: ada, expectedOwnerId: null });
    return ["vehicles", `Id,Owner\nfree-${tag},\nnew-${tag},`, change];
  },
  "a key was handed out": ({ vehicleId, ada, bo, grant }) => [
    "vehicles",
    `Id,Owner\n${vehicleId},${bo}`,
    () => grant(ada, "Use"),
  ],
  "an offset was overridden": ({ vehicleId }) => [
    "vehicles",
    `Id,Model\n${vehicleId},`,
    () =>
      api.vehicles.setOverrides({
        id: vehicleId,
        overrides: { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: [1, 2, 3] },
      }),
  ],
  "a character was renamed": ({ ada }) => [
    "characters",
    `Id,Name\n${ada},Ada Two`,
    () => api.characters.update({ id: ada, name: "Ada Three" }),
  ],
  "the grant was given": ({ plate, ada, grant }) => [
    "grants",
    `Vehicle,Character,Level,Expires\n${plate},${ada},Use,2099-01-01`,
    () => grant(ada, "Use"),
  ],
};

test.each(Object.keys(STALE))("an import is refused with a fresh preview if %s since its preview", async (name) => {
  const [kind, sheet, change] = await STALE[name](await smallFleet(api));
  const { fingerprint } = await preview(kind, sheet);
  await change();
  const refusal = await importSheet(kind, sheet, { fingerprint }).catch((error) => error);
  const fresh = await preview(kind, sheet);
  expect(refusal).toMatchObject({ code: "CONFLICT", data: { preview: fresh } });
  expect(fresh.counts.change).toBe(1);

  await smallFleet(api);
  const { receipt } = await importSheet(kind, sheet, { fingerprint: fresh.fingerprint });
  expect(receipt.summary).toContain("1 changed");
});

test("of two who import one preview at once, one is refused", async () => {
  const sheet = "Id,Name\nraced,Raced";
  const { fingerprint } = await preview("characters", sheet);
  const send = (reason) => importSheet("characters", sheet, { fingerprint, reason });
  const outcomes = await Promise.allSettled([send("First"), send("Second")]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});
