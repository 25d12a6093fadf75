import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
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

  test("has every row of a bulk change, in pages and in its export", async () => {
    const { tag, vehicleId } = await smallFleet(api);
    const names = Array.from({ length: 120 }, (_, n) => `Crowd ${tag} ${n}`);
    const file = new File([["Id,Name", ...names.map((name) => `${name},${name}`)].join("\n")], "crowd.csv");
    let imported;
    for await (const { report } of await api.sheets.import({ kind: "characters", file })) imported = report?.receipt;
    const grants = { matching: { vehicleId } };
    const given = await api.grants.bulkGive({
      vehicles: { ids: [vehicleId] },
      to: { characters: { ids: names } },
      level: "Use",
      expiresAt: inHours(1),
    });
    const extended = await api.grants.bulkExtend({ grants, extension: { until: null } });
    const revoked = await api.grants.bulkRevoke({ grants });

    for (const [{ change }, outcome] of [
      [imported, "added"],
      [given.receipt, "started"],
      [extended.receipt, "changed"],
      [revoked.receipt, "ended"],
    ]) {
      expect((await api.audit.list({ search: `#${change}` })).items).toMatchObject([{ truncated: true }]);
      const first = await api.audit.rows({ change, limit: 60 });
      const second = await api.audit.rows({ change, limit: 60, cursor: first.nextCursor });
      expect(second).toMatchObject({ total: 120, nextCursor: null });
      const expected = names.map((name) => `${outcome} ${name}`).sort();
      expect([...first.items, ...second.items].map((row) => `${row.outcome} ${row.character.name}`).sort()).toEqual(
        expected,
      );
      const [, ...lines] = parse(await (await fetch(`/audit.csv?search=%23${change}`)).text(), { columns: true });
      expect(lines.map((line) => `${line.Outcome} ${line.Character}`).sort()).toEqual(expected);
    }
  });

  test("has the values of each row that an import, or its undo, changed", async () => {
    const { ada } = await smallFleet(api);
    const file = new File([`Id,Name\n${ada},Adeline`], "names.csv");
    let imported;
    for await (const { report } of await api.sheets.import({ kind: "characters", file })) imported = report?.receipt;
    const undone = await undo(imported);
    const renamed = (from, to) => ({ items: [{ outcome: "changed", before: { name: from }, after: { name: to } }] });
    expect(await api.audit.rows({ change: imported.change })).toMatchObject(renamed("Ada", "Adeline"));
    expect(await api.audit.rows({ change: undone.change })).toMatchObject(renamed("Adeline", "Ada"));
    expect((await api.audit.list({ search: `#${undone.change}` })).items).toMatchObject([{ truncated: true }]);
  });

  test("a character's history has the notes about them", async () => {
    const { ada } = await smallFleet(api);
    await api.desk.addNote({ characterId: ada, text: "Asked twice" });
    expect((await api.audit.list({ characterId: ada })).items).toMatchObject([
      { action: "note.add" },
      { action: "character.create" },
    ]);
  });

  test("pages from one kind of row to the next", async () => {
    const { vehicleId, owner, ada, bo, grant } = await smallFleet(api);
    await grant(ada, "Use");
    const { change } = await api.vehicles.transfer({ id: vehicleId, ownerId: bo, expectedOwnerId: owner });
    const rows = [];
    for (let cursor; cursor !== null;) {
      const page = await api.audit.rows({ change, limit: 1, cursor });
      rows.push(page.items.map(({ type, outcome, character }) => `${type} ${outcome} ${character.name}`));
      cursor = page.nextCursor;
    }
    expect(rows).toEqual([["ownership ended Olga"], ["ownership started Bo"], ["grant ended Ada"]]);
  });

  test("finds a bulk change by its group, by the name of what it touched, and by its number", async () => {
    const { tag, vehicleId, plate } = await smallFleet(api);
    const { id: groupId, name } = await api.groups.create({ name: `Police ${tag}` });
    const { receipt } = await api.grants.bulkGive({ vehicles: { ids: [vehicleId] }, to: { groupId }, level: "Use" });
    const found = async (filter) => (await api.audit.list(filter)).items.map(({ number }) => number);
    const { change } = receipt;
    expect(await found({ groupId })).toEqual([change, change - 1]);
    expect(await found({ search: name })).toEqual([change, change - 1]);
    expect(await found({ search: plate })).toContain(change);

    await api.groups.create({ name: `Precinct ${change}` });
    expect((await found({ search: `${change}` })).slice(0, 2)).toEqual([change, change + 1]);
    for (const search of [`#${change}`, `Change ${change}`]) expect(await found({ search })).toEqual([change]);
  });

  test("a period takes in all of its last second", async () => {
    const { ada, grant } = await smallFleet(api);
    const { givenAt, receipt } = await grant(ada, "Use");
    const found = async (to) => (await api.audit.list({ search: `#${receipt.change}`, to })).items.length;
    const justBefore = new Date(Date.parse(givenAt) - 1).toISOString();
    expect([await found(`${givenAt.slice(0, 19)}Z`), await found(justBefore)]).toEqual([1, 0]);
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
  test("keeps when a grant was given and since when a vehicle is owned", async () => {
    const { vehicleId, owner, ada, bo, grant } = await smallFleet(api);
    const { givenAt } = await grant(ada, "Use");
    await grant(bo, "Use");
    await undo(await api.vehicles.transfer({ id: vehicleId, ownerId: bo, expectedOwnerId: owner }));
    await undo(await api.characters.revokeEverything({ id: ada }));
    const { items } = await api.grants.list({ vehicleId });
    expect(items).toMatchObject([{ grantee: { id: bo } }, { givenAt }]);
    const owned = await app.db.ownership.findMany({ where: { vehicleId, characterId: owner }, orderBy: { id: "asc" } });
    expect(owned.map(({ since }) => since)).toEqual([owned[0].startedAt, owned[0].startedAt]);
  });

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
