import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { inHours, smallFleet } from "@/lib/server/testing/fleet";

const { api, app, fetch, staff } = await testApp();
const giver = await staff("admin");
const undo = ({ change }) => api.audit.undo({ change });

/** Every column that the database has of a vehicle's open rows, but those that say when the row itself opened. */
async function openRowsOf(vehicleId) {
  const rows = await app.db.$queryRaw`
    SELECT stored - '{id,startedAt,startedIn}'::text[] AS columns FROM (
      SELECT to_jsonb(o) AS stored FROM "Ownership" o UNION ALL SELECT to_jsonb(g) FROM "Grant" g
    ) every WHERE stored ->> 'vehicleId' = ${vehicleId} AND stored ->> 'endedAt' IS NULL ORDER BY 1`;
  return rows.map(({ columns }) => columns);
}

describe("the log", () => {
  test("has the actor, the reason, and before and after", async () => {
    const { vehicleId, owner, ada } = await smallFleet(api);
    const admin = await staff("admin");
    await admin.api.vehicles.transfer({
      id: vehicleId,
      ownerId: ada,
      expectedOwnerId: owner,
      reason: "Sold at auction",
    });
    for (const filter of [{ actorId: admin.id }, { search: "AUCTION" }, { vehicleId, action: "vehicle.transfer" }]) {
      expect((await api.audit.list(filter)).items).toMatchObject([
        { actor: "Test admin", reason: "Sold at auction", before: { owner: "Olga" }, after: { owner: "Ada" } },
      ]);
    }
  });

  test("numbers changes without gaps, whatever is refused between them", async () => {
    const { ada, grant } = await smallFleet(api);
    const first = await grant(ada, "Use");
    await expect(grant(ada, "Use")).rejects.toThrow();
    expect((await grant(ada, "Drive")).receipt.change).toBe(first.receipt.change + 1);
  });

  test("exports a formula as text", async () => {
    const { vehicleId, ada, grant } = await smallFleet(api);
    await grant(ada, "Use", { reason: "=1+1" });
    expect(await (await fetch(`/audit.csv?vehicleId=${vehicleId}`)).text()).toContain(",'=1+1,");
  });
});

test.each([
  ["an edit", ({ id }) => api.grants.update({ id, expiresAt: null })],
  ["a bulk extension", ({ id }) => api.grants.bulkExtend({ grants: { ids: [id] }, extension: { until: null } })],
])("extending a grant by %s changes its end and no other column", async (_, extend) => {
  const { vehicleId, ada } = await smallFleet(api);
  const given = await giver.api.grants.create({
    ...{ vehicleId, characterId: ada },
    ...{ level: "Use", reason: "Night shift", expiresAt: inHours(5) },
  });
  const before = await openRowsOf(vehicleId);
  await extend(given);
  expect(await openRowsOf(vehicleId)).toEqual(before.map((row) => (row.level ? { ...row, expiresAt: null } : row)));
});

test.each([
  [undefined, "Night shift"],
  ["Parade", "Night shift; Parade"],
  ["Night shift", "Night shift"],
])("a bulk give with the reason %s keeps the reason and giver of a grant in force", async (reason, kept) => {
  const { vehicleId, ada, bo } = await smallFleet(api);
  await giver.api.grants.create({
    vehicleId,
    characterId: ada,
    level: "Use",
    reason: "Night shift",
    expiresAt: inHours(1),
  });
  await api.grants.bulkGive({
    vehicles: { ids: [vehicleId] },
    to: { characters: { ids: [ada, bo] } },
    level: "Use",
    reason,
  });
  const of = async (characterId) => (await api.grants.list({ characterId })).items;
  expect(await of(ada)).toMatchObject([{ reason: kept, givenBy: "Test admin", expiresAt: null }]);
  expect(await of(bo)).toMatchObject([{ reason: reason ?? "", givenBy: "Command line" }]);
});

describe("undo", () => {
  test("says which grants have run out since, and is refused if that leaves nothing to bring back", async () => {
    const { vehicleId, plate, owner, ada, bo, grant, holders } = await smallFleet(api);
    const other = await smallFleet(api);
    const sale = await api.vehicles.transfer({ id: other.vehicleId, ownerId: bo, expectedOwnerId: other.owner });
    await grant(bo, "Use");
    const expiresAt = inHours(3 / 3600);
    await grant(ada, "Drive", { expiresAt });
    const locks = await api.vehicles.changeLocks({ id: vehicleId });
    const revocation = await api.grants.revoke(await other.grant(ada, "Drive", { expiresAt }));
    await sleep(Date.parse(expiresAt) - Date.now() + 10);

    await expect(undo(revocation)).rejects.toThrow(/nothing to bring back. 1 grant has run out since/);
    expect((await undo(sale)).summary).toMatch(/^Undid change \d+: Transferred/);
    expect((await undo(locks)).summary).toMatch(
      new RegExp(`in part: .* Brought back 1 grant. 1 grant has run out since, .*: Drive for Ada on ${plate}, until`),
    );
    expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Use" });
  });

  test.each([
    ["a revocation", (_, { id }) => api.grants.revoke({ id })],
    ["an edit", async (_, { id }) => (await api.grants.update({ id, level: "Use" })).receipt],
    [
      "a transfer",
      ({ vehicleId, owner, bo }) => api.vehicles.transfer({ id: vehicleId, ownerId: bo, expectedOwnerId: owner }),
    ],
    [
      "a release",
      ({ vehicleId, owner }) => api.vehicles.transfer({ id: vehicleId, ownerId: null, expectedOwnerId: owner }),
    ],
    ["a change of locks", ({ vehicleId }) => api.vehicles.changeLocks({ id: vehicleId })],
    ["revoking everything", ({ ada }) => api.characters.revokeEverything({ id: ada })],
    ["a bulk revocation", async (_, { id }) => (await api.grants.bulkRevoke({ grants: { ids: [id] } })).receipt],
    [
      "a bulk extension",
      async (_, { id }) => (await api.grants.bulkExtend({ grants: { ids: [id] }, extension: { byHours: 1 } })).receipt,
    ],
    ["removing the vehicle", ({ vehicleId }) => api.vehicles.remove({ id: vehicleId })],
    ["removing the owner", ({ owner }) => api.characters.remove({ id: owner })],
  ])("takes back %s in every column, once", async (_, act) => {
    const fleet = await smallFleet(api);
    const given = await giver.api.grants.create({
      ...{ vehicleId: fleet.vehicleId, characterId: fleet.ada },
      ...{ level: "Passenger", reason: "Night shift", expiresAt: inHours(5) },
    });
    const before = await openRowsOf(fleet.vehicleId);
    expect(before).toHaveLength(2);
    const receipt = await act(fleet, given);
    expect(await openRowsOf(fleet.vehicleId)).not.toEqual(before);
    await undo(receipt);
    expect(await openRowsOf(fleet.vehicleId)).toEqual(before);
    await expect(undo(receipt)).rejects.toThrow(/undone this already/);
  });

  test("does not bring back a key from before a sale, unless the sale is undone first", async () => {
    const { vehicleId, owner, ada, bo, grant, holders } = await smallFleet(api);
    const revocation = await api.grants.revoke({ id: (await grant(ada, "Drive")).id });
    const sale = await api.vehicles.transfer({ id: vehicleId, ownerId: bo, expectedOwnerId: owner });
    await expect(undo(revocation)).rejects.toThrow(`Change ${sale.change}, by Command line: Transferred`);
    await undo(sale);
    await undo(revocation);
    expect(await holders()).toEqual({ [owner]: "Drive", [ada]: "Drive" });
  });

  test("refuses a transfer whose new owner has handed out keys", async () => {
    const { vehicleId, owner, ada, bo, grant } = await smallFleet(api);
    const sale = await api.vehicles.transfer({ id: vehicleId, ownerId: bo, expectedOwnerId: owner });
    await grant(ada, "Use");
    await expect(undo(sale)).rejects.toThrow(/Granted Ada Use/);
  });

  test("a removed vehicle is restored with its access, once its plate is free", async () => {
    const { tag, vehicleId: id, plate, modelId, owner, holders } = await smallFleet(api);
    await api.vehicles.remove({ id });
    await api.vehicles.create({ id: `next-${tag}`, plate, modelId });
    await expect(api.vehicles.restore({ id })).rejects.toThrow(/has since gone to/);
    await api.vehicles.update({ id: `next-${tag}`, plate: `N-${tag}` });
    await api.vehicles.restore({ id });
    expect(await holders()).toEqual({ [owner]: "Drive" });
  });

  test("a removed owner comes back without a vehicle that has been given away", async () => {
    const { vehicleId, owner, bo, holders } = await smallFleet(api);
    await api.characters.remove({ id: owner });
    await api.vehicles.transfer({ id: vehicleId, ownerId: bo, expectedOwnerId: null });
    expect((await api.characters.restore({ id: owner })).summary).toMatch(/without 1 ownership that could not/);
    expect(await holders()).toEqual({ [bo]: "Drive" });
  });
});
