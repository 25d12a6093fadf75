import { describe, expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { inHours, refusalOf, smallFleet } from "@/lib/server/testing/fleet";

const { api, app } = await testApp();

describe("characters and vehicles", () => {
  test.each(["a/b?c#d", "100% <b>", "Ünï 车", "0012", "true"])("the id %s survives an address", async (id) => {
    await api.characters.create({ id, name: "Odd" });
    expect(await api.characters.update({ id, name: "Even" })).toMatchObject({ id, name: "Even" });
  });

  test("a Steam ID keeps all 17 digits, and can be cleared", async () => {
    const { id, steamId } = await api.characters.create({ id: "steamy", name: "S", steamId: "76561198000000001" });
    expect(steamId).toBe("76561198000000001");
    expect((await api.characters.update({ id, steamId: null })).steamId).toBeNull();
  });

  test("bad input names each field", async () => {
    await expect(api.characters.create({ id: " ", name: "a\nb", steamId: "12" })).rejects.toMatchObject({
      status: 400,
      data: {
        fields: { id: "Enter an id.", name: expect.stringContaining("one line"), steamId: "A Steam ID has 17 digits." },
      },
    });
  });

  test("a plate is unique in any case", async () => {
    const { plate, modelId } = await smallFleet(api);
    await expect(api.vehicles.create({ id: "twin", plate: plate.toLowerCase(), modelId })).rejects.toMatchObject(
      refusalOf("plate", /has the plate/),
    );
  });

  test("a vehicle with an unknown owner is not half saved", async () => {
    const { modelId } = await smallFleet(api);
    await expect(api.vehicles.create({ id: "half", plate: "HALF", modelId, ownerId: "nobody" })).rejects.toMatchObject(
      refusalOf("ownerId", /nobody/),
    );
    await expect(api.vehicles.get({ id: "half" })).rejects.toMatchObject({ status: 404 });
  });

  test("the database itself refuses a second owner, and any edit of history", async () => {
    const { vehicleId, ada } = await smallFleet(api);
    const second = { vehicleId, characterId: ada, since: new Date(), startedAt: new Date(), startedIn: 1 };
    await expect(app.db.ownership.create({ data: second })).rejects.toThrow(/unique/i);
    await expect(app.db.$executeRaw`UPDATE "AuditEntry" SET summary = ''`).rejects.toThrow(/is history/);
    await expect(app.db.$executeRaw`DELETE FROM "AuditEntry"`).rejects.toThrow(/is history/);
    await expect(app.db.$executeRaw`TRUNCATE "AuditEntry"`).rejects.toThrow(/is history/);
    await expect(app.db.$executeRaw`DELETE FROM "Ownership"`).rejects.toThrow(/is history/);
  });
});

describe("lists", async () => {
  await api.characters.create({ id: "zs-1", name: "Zoë Søberg-Weiß", steamId: "76561190004711000" });

  test.each(["zoe", "ZOË", "soberg weiss", "WEISS zo", "zs-1", "04711"])("“%s” finds Zoë", async (search) => {
    expect((await api.characters.list({ search })).items.map(({ id }) => id)).toEqual(["zs-1"]);
  });

  test.each(["z%e", "z_e", "\\", "'; DROP TABLE"])("“%s” is only text", async (search) => {
    expect((await api.characters.list({ search })).items).toEqual([]);
  });

  test("a vehicle is found by its owner, and a grant by its grantee", async () => {
    const { vehicleId, owner, ada, grant } = await smallFleet(api);
    const { id } = await grant(ada, "Use");
    expect((await api.vehicles.list({ search: owner })).items).toMatchObject([{ id: vehicleId }]);
    expect((await api.grants.list({ search: ada })).items).toMatchObject([{ id }]);
    expect((await api.system.search({ search: vehicleId })).items).toMatchObject([{ type: "vehicle", id: vehicleId }]);
  });

  test.each([
    ["name", "asc"],
    ["name", "desc"],
    ["added", "asc"],
    ["added", "desc"],
  ])("pages by %s, %s, hold each row once", async (sort, direction) => {
    const whole = await api.characters.list({ sort, direction, limit: 500 });
    const paged = [];
    let cursor;
    do {
      const page = await api.characters.list({ sort, direction, limit: 4, cursor });
      paged.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor);
    expect(whole.items.length).toBeGreaterThan(8);
    expect(paged).toEqual(whole.items);
  });

  test("a made-up cursor is refused", async () => {
    await expect(api.vehicles.list({ cursor: "WzFd" })).rejects.toMatchObject(
      refusalOf("cursor", /not from this list/),
    );
  });
});

describe("ownership", () => {
  test("a transfer ends the grants that its preview named", async () => {
    const { vehicleId: id, owner, ada, bo, grant, holders } = await smallFleet(api);
    await grant(ada, "Passenger");
    expect(await api.vehicles.previewTransfer({ id, ownerId: bo })).toMatchObject({
      grantsEnded: 1,
      losses: [
        { character: { id: owner }, level: "Drive", wasOwner: true },
        { character: { id: ada }, level: "Passenger", wasOwner: false },
      ],
    });
    await api.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: owner });
    expect(await holders()).toEqual({ [bo]: "Drive" });
  });

  test("a transfer that expects another owner is told who has it, and a repeat changes nothing", async () => {
    const { vehicleId: id, owner, ada, bo } = await smallFleet(api);
    await api.vehicles.transfer({ id, ownerId: ada, expectedOwnerId: owner });
    await expect(api.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: owner })).rejects.toThrow(
      /now belongs to Ada/,
    );
    expect((await api.vehicles.transfer({ id, ownerId: ada, expectedOwnerId: owner })).change).toBeNull();
  });

  test("changing the locks leaves the owner alone with it", async () => {
    const { vehicleId: id, owner, ada, bo, grant, holders } = await smallFleet(api);
    await grant(ada, "Drive");
    await grant(bo, "Use");
    await api.vehicles.changeLocks({ id });
    expect(await holders()).toEqual({ [owner]: "Drive" });
  });

  test("revoking everything takes a character out of groups too", async () => {
    const { tag, vehicleId, owner, ada, bo, grant, holders } = await smallFleet(api);
    const group = await api.groups.create({ name: tag });
    await api.groups.addMembers({ id: group.id, characterIds: [ada, bo] });
    await api.grants.create({ vehicleId, groupId: group.id, level: "Passenger" });
    await grant(ada, "Drive");
    await api.characters.revokeEverything({ id: ada });
    expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Passenger" });
  });
});

describe("grants", () => {
  test("an end in the past, and a second grant of one level, are refused", async () => {
    const { ada, grant } = await smallFleet(api);
    await expect(grant(ada, "Drive", { expiresAt: inHours(-1) })).rejects.toMatchObject(
      refusalOf("expiresAt", /not passed/),
    );
    await grant(ada, "Drive");
    await expect(grant(ada, "Drive")).rejects.toThrow(/already/);
  });

  test("an edit closes one row and opens another", async () => {
    const { vehicleId, ada, grant } = await smallFleet(api);
    await api.grants.update({ id: (await grant(ada, "Use")).id, level: "Drive" });
    expect((await api.grants.list({ vehicleId, status: "all" })).items).toMatchObject([
      { level: "Drive", status: "active" },
      { level: "Use", status: "replaced" },
    ]);
  });

  test("a bulk grant previews, skips what is held, and refuses a stale preview", async () => {
    const { tag, vehicleId, owner, ada, bo, grant, holders } = await smallFleet(api);
    await grant(ada, "Passenger");
    const action = {
      vehicles: { ids: [vehicleId] },
      to: { characters: { matching: { search: tag } } },
      level: "Passenger",
    };
    expect(await api.grants.bulkGive({ ...action, dryRun: true })).toMatchObject({
      count: 2,
      skipped: 1,
      receipt: null,
    });
    await expect(api.grants.bulkGive({ ...action, expectedCount: 3 })).rejects.toThrow(/preview again/);
    expect(await holders()).not.toHaveProperty(bo);
    await api.grants.bulkGive({ ...action, expectedCount: 2 });
    expect(await holders()).toEqual({ [owner]: "Drive", [ada]: "Passenger", [bo]: "Passenger" });
  });

  test("a bulk extension never shortens", async () => {
    const { vehicleId, ada, bo, grant } = await smallFleet(api);
    const [soon, later] = [inHours(1), inHours(5)];
    await grant(ada, "Drive", { expiresAt: soon, reason: "Kept" });
    await grant(bo, "Drive");
    const grants = { matching: { vehicleId } };
    expect(await api.grants.bulkExtend({ grants, extension: { until: later } })).toMatchObject({
      count: 1,
      skipped: 1,
    });
    await api.grants.bulkExtend({ grants, extension: { byHours: 2 } });
    expect((await api.grants.list({ vehicleId, direction: "asc" })).items).toMatchObject([
      { grantee: { id: ada }, reason: "Kept", expiresAt: new Date(Date.parse(later) + 7_200_000).toISOString() },
      { grantee: { id: bo }, expiresAt: null },
    ]);
  });

  test("a bulk revocation takes all that match and nothing else", async () => {
    const { vehicleId, owner, ada, bo, grant, holders } = await smallFleet(api);
    await grant(ada, "Drive");
    await grant(bo, "Drive");
    await grant(bo, "Use");
    await api.grants.bulkRevoke({ grants: { matching: { vehicleId, level: "Drive" } } });
    expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Use" });
  });
});
