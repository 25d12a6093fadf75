import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { hostReportSchema } from "@/lib/protocol/report-schema";
import { testApp } from "@/lib/server/testing/app";
import { inHours, refusalOf, smallFleet } from "@/lib/server/testing/fleet";

const { api, app, fetch, clientWith } = await testApp();

/** A small fleet and a game server, whose writes are about its vehicle and have a new request id unless told otherwise. */
async function game() {
  const fleet = await smallFleet(api);
  const { key, id: hostId } = await api.hosts.create({ name: `Server ${fleet.tag}` });
  const { api: client, fetch } = clientWith(key);
  const send = (route, input = {}) => client.host[route]({ id: fleet.vehicleId, requestId: randomUUID(), ...input });
  const raw = async (method, route, body = undefined) =>
    (await fetch(`/host/${route}`, { method, body, headers: body && { "content-type": "application/json" } })).json();
  const lend = (characterId, level, more = {}) =>
    send("lendKey", { byCharacterId: fleet.owner, characterId, level, ...more });
  return { ...fleet, hostId, host: client.host, send, raw, lend };
}

const status = (status) => ({ status });
const epochNow = async () => (await app.db.changeCounter.findFirst()).epoch;

describe("request ids", () => {
  test("of five at once one is carried out, and a late repeat does not bring the key back", async () => {
    const { lend, send, ada, owner, holders } = await game();
    const repeat = () => lend(ada, "Drive", { requestId: "1" });
    const receipts = await Promise.all(Array.from({ length: 5 }, repeat));
    expect(receipts.filter(({ change }) => change)).toHaveLength(1);
    await send("changeLocks");
    expect((await repeat()).change).toBeNull();
    expect(await holders()).toEqual({ [owner]: "Drive" });
    await expect(lend(ada, "Use", { requestId: "1" })).rejects.toMatchObject(refusalOf("requestId", /another request/));
  });

  test("a request that changed nothing takes no number, and changes nothing later", async () => {
    const { lend, send, ada, holders } = await game();
    const before = await app.db.changeCounter.findFirst();
    expect((await send("changeLocks", { requestId: "1" })).change).toBeNull();
    expect(await app.db.changeCounter.findFirst()).toEqual(before);
    await lend(ada, "Drive");
    expect((await send("changeLocks", { requestId: "1" })).change).toBeNull();
    expect(await holders()).toHaveProperty(ada);
  });

  test("a refused request is not remembered", async () => {
    const { lend, send, ada } = await game();
    await send("impound", { reason: "Parked on the rails" });
    await expect(lend(ada, "Use", { requestId: "1" })).rejects.toMatchObject(status(409));
    await send("releaseImpound");
    expect((await lend(ada, "Use", { requestId: "1" })).change).not.toBeNull();
  });

  test("after a restore the old epoch is refused, and a replay applies just what the backup lacks", async () => {
    const { lend, ada, bo, holders, owner } = await game();
    const both = async (epoch) => [
      await lend(ada, "Use", { requestId: "1", epoch }),
      await lend(bo, "Use", { requestId: "2", epoch }),
    ];
    const epoch = await epochNow();
    await lend(ada, "Use", { requestId: "1", epoch });
    await api.characters.revokeEverything({ id: ada });
    const backup = await (await fetch("/backup")).blob();
    await both(epoch);
    await api.backups.restore(new File([backup], "backup.gz"));

    await expect(both(epoch)).rejects.toMatchObject({ status: 412, code: "EPOCH_CHANGED" });
    await both(await epochNow());
    expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Use" });
  });

  test("a DELETE has its fields in the query", async () => {
    const { raw, lend, vehicleId, ada, bo } = await game();
    await lend(ada, "Use");
    const remove = (query) => raw("DELETE", `vehicles/${vehicleId}/grants/${ada}?requestId=1&${query}`);
    expect(await remove(`byCharacterId=${bo}`)).toMatchObject(status(403));
    expect(await remove("epoch=old")).toMatchObject(status(412));
    expect((await remove(`byCharacterId=${ada}`)).summary).toMatch(/^Ada handed in/);
  });
});

describe("keys", () => {
  test("the lender is the giver, and is in the audit log, its search and its export", async () => {
    const { lend, ada, owner, tag, vehicleId } = await game();
    const { change } = await lend(ada, "Drive");
    const actor = `Olga on Server ${tag}`;
    expect((await api.grants.list({ vehicleId })).items).toMatchObject([{ givenBy: actor }]);
    for (const filter of [{ search: `olga server ${tag}` }, { characterId: owner }])
      expect((await api.audit.list(filter)).items[0]).toMatchObject({ number: change, actor, actorCharacterId: owner });
    const [, line] = (await (await fetch(`/audit.csv?vehicleId=${vehicleId}`)).text()).split("\n");
    expect(line).toContain(actor);
    expect(line).toContain(owner);
  });

  test("only the owner or the game lends, takes back or changes the locks, and a group's members do not", async () => {
    const { send, ada, bo, owner, tag, vehicleId: id } = await game();
    const deeds = (byCharacterId) => [
      () => send("lendKey", { byCharacterId, characterId: bo, level: "Use" }),
      () => send("takeKeyBack", { byCharacterId, characterId: bo }),
      () => send("changeLocks", { byCharacterId }),
    ];
    for (const deed of deeds(ada)) await expect(deed()).rejects.toMatchObject(status(403));
    await send("saveGroup", { id: tag, name: tag, members: [ada] });
    await api.vehicles.transfer({ id, ownerId: null, ownerGroupId: tag, expectedOwnerId: owner });
    for (const deed of deeds(ada)) await expect(deed()).rejects.toMatchObject(status(403));
    for (const deed of deeds(undefined)) await deed();
  });

  test("a new key replaces the lent one, says so, and can be undone", async () => {
    const { lend, ada, holders } = await game();
    await lend(ada, "Drive");
    const { change, summary } = await lend(ada, "Use");
    expect(summary).toContain("in place of Drive with no end");
    expect((await holders())[ada]).toBe("Use");
    await api.audit.undo({ change });
    expect((await lend(ada, "Use", { until: inHours(-1) })).change).toBeNull();
    expect((await holders())[ada]).toBe("Drive");
    const shorter = await lend(ada, "Drive", { until: inHours(1) });
    await api.audit.undo({ change: shorter.change });
    expect((await api.grants.list({ characterId: ada })).items).toMatchObject([{ level: "Drive", expiresAt: null }]);
  });

  test("an owner neither shortens nor takes back what staff granted, but its holder may hand it in", async () => {
    const { lend, send, grant, ada, owner, holders } = await game();
    const { id } = await grant(ada, "Passenger", { expiresAt: inHours(5) });
    expect((await lend(ada, "Passenger", { until: inHours(1) })).change).toBeNull();
    await expect(lend(ada, "Passenger")).rejects.toMatchObject(status(409));
    await lend(ada, "Drive");
    const takeBack = (byCharacterId) => send("takeKeyBack", { characterId: ada, byCharacterId });
    expect((await takeBack(owner)).summary).toContain("What staff granted stays");
    await expect(takeBack(owner)).rejects.toMatchObject(status(409));
    expect((await api.grants.list({ characterId: ada })).items).toMatchObject([{ id }]);
    await takeBack(ada);
    expect(await holders()).not.toHaveProperty(ada);
  });

  test("a misspelt end is refused, and does not give a key for ever", async () => {
    const { lend, ada } = await game();
    await expect(lend(ada, "Use", { expiresAt: inHours(1) })).rejects.toMatchObject(status(400));
  });

  test("an upload of keys never brings back one that ended", async () => {
    const { host, vehicleId, ada, bo, holders, owner } = await game();
    const key = (characterId, more = {}) => ({
      vehicleId,
      characterId,
      groupId: null,
      level: "Drive",
      until: null,
      ...more,
    });
    const grants = [key(ada), key(bo), key(bo), key("nobody"), key(owner, { until: "soon" })];
    expect(await host.uploadGrants({ grants })).toMatchObject({ added: 2, notes: { length: 3 } });
    await api.characters.revokeEverything({ id: ada });
    expect(await host.uploadGrants({ grants: [key(ada), key(ada, { level: "Use" }), key(bo)] })).toMatchObject({
      change: null,
      notes: { length: 2 },
    });
    expect(await holders()).toEqual({ [owner]: "Drive", [bo]: "Drive" });
  });
});

describe("sales", () => {
  test("the price is in the vehicle's history, and other terms under the same id are refused", async () => {
    const { host, vehicleId: id, owner, ada, bo } = await game();
    const sale = { id, saleId: "1", buyerId: ada, expectedOwnerId: owner, price: 12500.5 };
    await host.sell(sale);
    const [entry] = (await api.audit.list({ vehicleId: id })).items;
    expect(entry).toMatchObject({ summary: expect.stringContaining("12,500.5"), after: { price: 12500.5 } });
    for (const other of [{ price: 1 }, { expectedOwnerId: bo }, { buyerId: bo }, { saleId: "2" }])
      await expect(host.sell({ ...sale, ...other })).rejects.toMatchObject(status(409));
    expect((await host.sell({ ...sale, buyerGroupId: null })).change).toBeNull();
  });

  test("the retry of a sale that an admin undid is refused", async () => {
    const { host, vehicleId: id, owner, ada } = await game();
    const sale = { id, saleId: "1", buyerId: ada, expectedOwnerId: owner };
    await api.audit.undo({ change: (await host.sell(sale)).change });
    await expect(host.sell(sale)).rejects.toMatchObject(refusalOf("saleId", /undone/));
  });

  test("neither a stranger nor a member of the owning group sells", async () => {
    const { host, send, vehicleId: id, owner, ada, bo, tag } = await game();
    await send("saveGroup", { id: tag, name: tag, members: [ada] });
    const toGroup = { id, saleId: "1", buyerId: null, buyerGroupId: tag, expectedOwnerId: owner };
    await expect(host.sell({ ...toGroup, byCharacterId: bo })).rejects.toMatchObject(status(403));
    await host.sell({ ...toGroup, byCharacterId: owner });
    const toAda = { id, saleId: "2", buyerId: ada, expectedOwnerId: null };
    await expect(host.sell(toAda)).rejects.toMatchObject(status(409));
    await expect(host.sell({ ...toAda, expectedOwnerGroupId: tag, byCharacterId: ada })).rejects.toMatchObject(
      status(403),
    );
    expect((await host.sell({ ...toAda, expectedOwnerGroupId: tag })).change).not.toBeNull();
  });
});

test("a plate changes unless another vehicle has it", async () => {
  const [{ send, vehicleId: id, tag }, other] = [await game(), await smallFleet(api)];
  await expect(send("changePlate", { plate: other.plate })).rejects.toMatchObject(refusalOf("plate", /already/));
  await send("changePlate", { plate: tag });
  expect((await api.vehicles.get({ id })).plate).toBe(tag);
});

test("a faction is made, renamed, changed in one step that can be undone, and disbanded", async () => {
  const { send, ada, bo, tag: id } = await game();
  const members = async () =>
    (await app.db.membership.findMany({ where: { groupId: id, endedAt: null } })).map((row) => row.characterId);
  expect(await send("saveGroup", { id, name: id, members: [ada, "nobody", 5] })).toMatchObject({
    added: 1,
    notes: { length: 2 },
  });
  const swap = () => send("changeMembers", { id, add: [bo], remove: [ada] });
  await api.audit.undo({ change: (await swap()).change });
  expect(await members()).toEqual([ada]);
  await swap();
  expect(await send("saveGroup", { id, name: `New ${id}`, members: [ada, bo] })).toMatchObject({
    notes: [{ id: ada }],
  });
  expect(await members()).toEqual([bo]);
  expect((await api.groups.get({ id })).name).toBe(`New ${id}`);
  await send("removeGroup", { id });
  expect(await send("saveGroup", { id, name: id })).toMatchObject({ change: null, notes: [{ id }] });
});

describe("uploads", () => {
  test("a bad row costs only itself, and a repeat gets the same notes", async () => {
    const { host, tag } = await game();
    const characters = [
      { id: `bot-${tag}`, name: "Bot", steamId: "0" },
      { id: `blank-${tag}`, name: " " },
      null,
      { id: "\0", name: "Nul" },
      { id: `bot-${tag}`, name: "Twin", "\0": 1 },
    ];
    const first = await host.uploadCharacters({ requestId: "1", characters });
    expect(first).toMatchObject({ added: 1, notes: { length: 6 } });
    expect(await api.characters.get({ id: `bot-${tag}` })).toMatchObject({ name: "Bot", steamId: null });
    expect(await host.uploadCharacters({ requestId: "1", characters })).toEqual({ ...first, change: null, added: 0 });
  });

  test.each([
    [{ plate: "OTHER" }, /plate was left/],
    [{ model: "Other" }, /model was left/],
    [{ ownerId: "nobody" }, /No character has the id “nobody”/],
    [{ ownerId: null }, /owner was left/],
    [{ ownerGroupId: "nobody" }, /No group/],
    [{ access: [] }, /"access".*\/host\/grants/],
    [{ groups: ["police"] }, /"groups".*\/host\/groups/],
    [{ colour: "red" }, /"colour"/],
  ])("%j is not taken, and gets a note", async (fields, message) => {
    const { host, vehicleId: id } = await game();
    const receipt = await host.uploadVehicles({ vehicles: [{ id, ...fields }] });
    expect(receipt).toMatchObject({ change: null, notes: [{ id, message: expect.stringMatching(message) }] });
  });

  test("a vehicle whose owner is unknown is added, and gets its owner from a later upload", async () => {
    const { host, send, tag } = await game();
    const vehicles = [{ id: `van-${tag}`, ownerId: null, ownerGroupId: tag }];
    expect(await host.uploadVehicles({ vehicles, groups: [] })).toMatchObject({ added: 1, notes: { length: 2 } });
    await send("saveGroup", { id: tag, name: tag, members: null });
    expect(await host.uploadVehicles({ vehicles })).toMatchObject({ updated: 1, notes: [] });
    expect((await api.vehicles.get({ id: `van-${tag}` })).ownerGroup.id).toBe(tag);
  });
});

describe("the engine's JSON", () => {
  test("a Steam ID as a number keeps every digit, and text that looks like one is left alone", async () => {
    const { raw } = await game();
    const name = String.raw`A \": 76561198000000003`;
    await raw(
      "POST",
      "characters",
      `{"characters":[{"id":76561198000000001,"name":"${name}","steamId": 76561198000000001}]}`,
    );
    const id = "76561198000000001";
    expect(await api.characters.get({ id })).toMatchObject({ steamId: id, name: 'A ": 76561198000000003' });
    expect(await raw("POST", "vehicles", '{"vehicles":null}')).toMatchObject({ change: null, notes: [] });
  });

  test("a report may have vectors as text and null for a list", async () => {
    const { raw } = await game();
    const vehicle = { id: "car", position: "1.5,-2,0.00000001", angles: "-0,90,0", driver: null, passenger: null };
    const report = {
      bootId: "1",
      sequence: 1,
      supports: null,
      acknowledgements: null,
      characters: null,
      vehicles: [vehicle],
    };
    expect(hostReportSchema.parse(report)).toMatchObject({
      characters: [],
      vehicles: [{ position: [1.5, -2, 1e-8], angles: [0, 90, 0] }],
    });
    const post = (body) => raw("POST", "reports", JSON.stringify(body));
    expect(await post(report)).toMatchObject({ accepted: true });
    expect(await post({ ...report, vehicles: [{ ...vehicle, angles: "0,0,0,1" }] })).toMatchObject(
      refusalOf("vehicles.0.angles", /Rotation/),
    );
    expect(await post({ ...report, vehicles: [{ ...vehicle, position: "1,,3" }] })).toMatchObject(
      refusalOf("vehicles.0.position", /three numbers/),
    );
  });
});
