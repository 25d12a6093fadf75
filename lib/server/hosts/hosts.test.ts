import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { REPORT_LIMITS } from "@/lib/protocol/limits";
import { adaDriving, OFFSETS } from "@/lib/diagnosis/testing";
import { FleetCopy } from "@/lib/server/demo/simulated-host/fleet-copy";
import { testApp } from "@/lib/server/testing/app";
import { inHours, publishLayout, refusalOf, smallFleet } from "@/lib/server/testing/fleet";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";

const { api, app, fetch, clientWith, staff } = await testApp();
const newHost = () => ScriptedHost.register(api, (key) => clientWith(key).api);
const listed = async ({ id }, input = {}) => (await api.hosts.list(input)).items.find((host) => host.id === id);

/** Every page from a cursor on, and the cursor after them. */
async function fetchAll(host, cursor = undefined, limit = 500) {
  const pages = [];
  do pages.push(await host.api.fleet({ cursor: pages.at(-1)?.cursor ?? cursor, limit }));
  while (pages.at(-1).more);
  return { pages, cursor: pages.at(-1).cursor, vehicles: pages.flatMap((page) => page.vehicles) };
}

const post = ({ key }, body) =>
  clientWith(key).fetch("/host/reports", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });

describe("keys", () => {
  test("a key is stored nowhere, and opens only the host's routes", async () => {
    const host = await newHost();
    const stored = JSON.stringify([await app.db.host.findMany(), await api.audit.list({}), await api.hosts.list({})]);
    expect(stored).toContain(host.name);
    expect(stored).not.toContain(host.key);
    expect((await clientWith(host.key).fetch("/host/fleet")).status).toBe(200);
    expect((await clientWith(host.key).fetch("/vehicles")).status).toBe(401);
    expect((await fetch("/host/fleet")).status).toBe(401);
  });

  test.each(["revokeKey", "replaceKey", "remove"])("%s shuts out a key that was in use", async (action) => {
    const host = await newHost();
    await host.report(adaDriving());
    await api.hosts[action]({ id: host.id });
    await expect(host.report(adaDriving())).rejects.toMatchObject({ status: 401 });
  });

  test("a host whose key was revoked comes back with a new one", async () => {
    const { id } = await newHost();
    await api.hosts.revokeKey({ id });
    const { key } = await api.hosts.replaceKey({ id });
    expect((await clientWith(key).fetch("/host/fleet")).status).toBe(200);
  });

  test("two hosts cannot share a name, and support can register none", async () => {
    const { name } = await newHost();
    await expect(api.hosts.create({ name: name.toUpperCase() })).rejects.toMatchObject(refusalOf("name", /already/));
    await expect((await staff("support")).api.hosts.create({ name: "Mine" })).rejects.toMatchObject({ status: 403 });
  });
});

describe("fleet out", () => {
  test("a vehicle comes with its owner, effective offsets, and groups flattened with their end times", async () => {
    const { vehicleId, modelId, plate, owner, ada, bo, grant, tag } = await smallFleet(api);
    await publishLayout(api, modelId);
    const overrides = { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: [0, 80, 0] };
    await api.vehicles.setOverrides({ id: vehicleId, overrides });
    const until = inHours(2);
    const group = await api.groups.create({ name: tag });
    await api.groups.addMembers({ id: group.id, characterIds: [ada, bo] });
    await api.grants.create({ vehicleId, groupId: group.id, level: "Passenger" });
    await grant(ada, "Drive", { expiresAt: until });

    const { vehicles } = await fetchAll(await newHost());
    expect(vehicles.find(({ id }) => id === vehicleId)).toEqual({
      id: vehicleId,
      plate,
      model: { id: modelId, name: `Model ${tag}` },
      ownerId: owner,
      offsets: { ...OFFSETS, exitOffset: [0, 80, 0] },
      access: [
        { characterId: ada, level: "Passenger", until: null },
        { characterId: ada, level: "Drive", until },
        { characterId: bo, level: "Passenger", until: null },
      ],
    });
  });

  test("a host that pages while the fleet changes in any way ends with the same as a new snapshot", async () => {
    const host = await newHost();
    const fleets = [await smallFleet(api), await smallFleet(api), await smallFleet(api)];
    const group = await api.groups.create({ name: randomUUID() });
    const changes = [
      ({ grant, ada }) => grant(ada, "Drive"),
      ({ vehicleId }) => api.grants.create({ vehicleId, groupId: group.id, level: "Use" }),
      ({ bo }) => api.groups.addMembers({ id: group.id, characterIds: [bo] }),
      ({ bo }) => api.groups.removeMembers({ id: group.id, characterIds: [bo] }),
      ({ vehicleId: id }) => api.vehicles.changeLocks({ id }),
      ({ vehicleId: id }) => api.vehicles.update({ id, plate: randomUUID().slice(0, 8) }),
      ({ vehicleId: id }) => api.vehicles.remove({ id }),
      ({ vehicleId: id }) => api.vehicles.restore({ id }),
      ({ owner: id }) => api.characters.remove({ id }),
      ({ ada: id }) => api.characters.revokeEverything({ id }),
      ({ modelId }) => publishLayout(api, modelId),
      ({ modelId: id }) => api.models.update({ id, name: randomUUID() }),
    ];
    const held = new Map();
    let cursor;
    async function takePage(limit) {
      const page = await host.api.fleet({ cursor, limit });
      for (const vehicle of page.vehicles) held.set(vehicle.id, vehicle);
      for (const id of page.removed) held.delete(id);
      cursor = page.cursor;
      return page.more;
    }

    const steps = fc.sample(fc.tuple(fc.constantFrom(...changes), fc.nat(2), fc.nat(3)), { seed: 6, numRuns: 90 });
    for (const [index, [change, which, limit]] of steps.entries()) {
      // Some make no sense in the state that they meet.
      await change(fleets[which]).catch((error) => expect(error.status, error.message).toBeOneOf([400, 404, 409]));
      if (limit > 1) await takePage(limit - 1);
      if (index % 6 !== 5) continue;
      while (await takePage(1));
      expect(held).toEqual(new Map((await fetchAll(host)).vehicles.map((vehicle) => [vehicle.id, vehicle])));
    }
  });

  test("admins see whether a host has fetched a change", async () => {
    const [host, { grant, ada, vehicleId }] = [await newHost(), await smallFleet(api)];
    expect(await listed(host)).toMatchObject({ fetched: false, fetchedChange: null });
    const { cursor } = await fetchAll(host);
    const { change } = (await grant(ada, "Use")).receipt;
    expect((await listed(host, { change: change - 1 })).fetched).toBe(true);
    for (const input of [{}, { change }, { vehicleId }]) expect((await listed(host, input)).fetched).toBe(false);

    expect((await fetchAll(host, cursor)).vehicles.map(({ id }) => id)).toEqual([vehicleId]);
    for (const input of [{}, { change }, { vehicleId }]) expect((await listed(host, input)).fetched).toBe(true);
  });

  test("a cursor from before a restore starts a snapshot, which replaces what the host held", async () => {
    const [host, kept] = [await newHost(), await smallFleet(api)];
    const backup = await (await fetch("/backup")).blob();
    const lost = await smallFleet(api);
    const copy = new FleetCopy(host.api);
    await copy.catchUp();
    const { cursor } = await fetchAll(host);
    expect(copy.ids).toContain(lost.vehicleId);

    await api.backups.restore(new File([backup], "backup.gz"));
    expect((await fetchAll(host, cursor, 2)).pages.map(({ reset }) => reset).lastIndexOf(true)).toBe(0);
    await copy.catchUp();
    expect(copy.ids).toContain(kept.vehicleId);
    expect(copy.ids).not.toContain(lost.vehicleId);
  });

  test("a cursor that Motorpool never gave out is refused by name", async () => {
    const host = await newHost();
    const forged = fc.record({ epoch: fc.string(), phase: fc.string(), change: fc.jsonValue(), after: fc.jsonValue() });
    const cursors = fc.oneof(
      fc.string({ minLength: 1 }),
      forged.map((cursor) => Buffer.from(JSON.stringify(cursor)).toString("base64url")),
    );
    for (const cursor of fc.sample(cursors, { seed: 6, numRuns: 40 }))
      await expect(host.api.fleet({ cursor })).rejects.toMatchObject(refusalOf("cursor", /./));
  });

  test("a host can ask one access question", async () => {
    const [host, { grant, ada: characterId, vehicleId }] = [await newHost(), await smallFleet(api)];
    await grant(characterId, "Passenger");
    const ask = (level) => host.api.access({ characterId, vehicleId, level });
    expect(await ask("Passenger")).toMatchObject({ allowed: true, heldLevel: "Passenger" });
    expect(await ask("Drive")).toMatchObject({ allowed: false, sentence: expect.stringContaining("Ada") });
  });
});

describe("facts in", () => {
  test("an upload adds what is new, lists what needs sorting out, and does nothing a second time", async () => {
    const [host, { tag, plate, modelId }] = [await newHost(), await smallFleet(api)];
    const characters = [{ id: `cy-${tag}`, name: "Cy", steamId: "76561198000000001" }];
    const vehicles = [
      { id: `good-${tag}`, plate: `G-${tag}`, model: `MODEL ${tag}`, ownerId: `cy-${tag}` },
      { id: `bare-${tag}`, model: "hovercraft" },
      { id: `twin-${tag}`, plate: plate.toLowerCase(), model: modelId },
    ];
    expect(await host.api.uploadCharacters({ characters })).toMatchObject({ added: 1 });
    expect(await host.api.uploadVehicles({ vehicles })).toMatchObject({
      added: 3,
      notes: [{ id: `bare-${tag}` }, { id: `twin-${tag}` }],
    });
    expect(await api.vehicles.get({ id: `good-${tag}` })).toMatchObject({
      model: { id: modelId },
      owner: { name: "Cy" },
    });
    const unsorted = await api.vehicles.list({ search: tag, status: "unsorted" });
    expect(unsorted.items.map(({ id }) => id).sort()).toEqual([`bare-${tag}`, `twin-${tag}`]);

    expect((await host.api.uploadCharacters({ characters })).change).toBeNull();
    expect((await host.api.uploadVehicles({ vehicles })).change).toBeNull();
  });

  test("an upload does not undo a transfer or a removal", async () => {
    const [host, { vehicleId: id, owner, ada, bo }] = [await newHost(), await smallFleet(api)];
    await api.vehicles.transfer({ id, ownerId: ada, expectedOwnerId: owner });
    await api.characters.remove({ id: bo });
    const receipts = [
      await host.api.uploadVehicles({ vehicles: [{ id, ownerId: owner }] }),
      await host.api.uploadCharacters({ characters: [{ id: bo, name: "Bo again" }] }),
    ];
    expect(receipts).toMatchObject([
      { change: null, notes: [{ id }] },
      { change: null, notes: [{ id: bo }] },
    ]);
  });

  test("of two buyers one wins, and the sale ends the grants", async () => {
    const { vehicleId: id, owner, ada, bo, grant, holders } = await smallFleet(api);
    await grant(ada, "Use");
    await grant(bo, "Use");
    const hosts = [await newHost(), await newHost()];
    const sales = await Promise.allSettled(
      [ada, bo].map((buyerId, index) => hosts[index].api.sell({ id, saleId: "1", buyerId, expectedOwnerId: owner })),
    );
    expect(sales.map(({ reason }) => reason?.status ?? 200).sort()).toEqual([200, 409]);
    expect(await holders()).toEqual({ [sales[0].status === "fulfilled" ? ada : bo]: "Drive" });
  });

  test("a retried sale is harmless, even after the vehicle was sold back", async () => {
    const [host, { vehicleId: id, owner, ada, bo, holders }] = [await newHost(), await smallFleet(api)];
    const sale = { id, saleId: "1", buyerId: ada, expectedOwnerId: owner };
    await host.api.sell(sale);
    await host.api.sell({ id, saleId: "2", buyerId: owner, expectedOwnerId: ada });
    expect((await host.api.sell(sale)).change).toBeNull();
    expect(await holders()).toEqual({ [owner]: "Drive" });
    await expect(host.api.sell({ ...sale, buyerId: bo })).rejects.toMatchObject(refusalOf("saleId", /another sale/));
  });

  test("a deletion reaches other hosts, is audited under the host's name, and can be retried", async () => {
    const [host, other, { vehicleId: id, ada }] = [await newHost(), await newHost(), await smallFleet(api)];
    const { cursor } = await fetchAll(other);
    for (const remove of [() => host.api.removeVehicle({ id }), () => host.api.removeCharacter({ id: ada })]) {
      expect((await remove()).change).not.toBeNull();
      expect((await remove()).change).toBeNull();
    }
    expect((await other.api.fleet({ cursor })).removed).toEqual([id]);
    expect(JSON.stringify((await api.audit.list({ limit: 1 })).items)).toContain(host.name);
  });
});

describe("limits of a report", () => {
  const good = { bootId: "boot", sequence: 1, ...adaDriving() };

  test.each([
    ["vehicles.0.driver", { ...good, ...adaDriving({}, { driver: undefined }), characters: [] }],
    ["characters", { ...good, characters: Array(REPORT_LIMITS.entries + 1).fill({}) }],
    ["sequence", { ...good, sequence: 1.5 }],
    ["bootId", { ...good, bootId: "" }],
  ])("a bad %s gets a 400 that names it", async (field, body) => {
    const response = await post(await newHost(), body);
    expect(response.status).toBe(400);
    expect(Object.keys((await response.json()).data.fields)).toEqual([field]);
  });

  test.each([
    ["characters.0.pawn.position", adaDriving({ pawn: { position: "1,2", parent: null } })],
    ["characters.0.id", adaDriving({ id: 7 })],
    ["vehicles.0.driver", adaDriving({}, { driver: undefined })],
  ])("a bad %s gets a note that names it, and the rest is taken", async (field, report) => {
    const reply = await (await post(await newHost(), { ...good, ...report })).json();
    expect(reply).toMatchObject({ accepted: true, notes: expect.arrayContaining([expect.stringContaining(field)]) });
  });

  test("a C# host may write null for every optional fact, which then counts as unknown", async () => {
    const host = await newHost();
    const nulls = (...keys) => Object.fromEntries(keys.map((key) => [key, null]));
    const pawn = { position: [0, 0, 0], parent: "car", seat: null };
    const report = adaDriving(
      { ...nulls("name", "state", "stateSince", "input", "footing"), pawn },
      nulls("scale", "suspended", "offsets"),
    );
    const acknowledgements = [{ id: "1", outcome: "done", detail: null }];
    expect((await post(host, { ...good, ...report, ...nulls("time", "settings"), acknowledgements })).status).toBe(200);
    expect((await api.desk.inspect({ hostId: host.id, characterId: "ada" })).cannotTell).toContain("unavailable");
  });

  test("what is not JSON gets a 400, and what is too large a 413", async () => {
    const host = await newHost();
    expect((await post(host, '{"bootId":')).status).toBe(400);
    expect(await (await post(host, "")).json()).toMatchObject({ status: 400, message: "The request has no body." });
    expect((await post(host, { ...good, padding: "x".repeat(REPORT_LIMITS.bytes) })).status).toBe(413);
  });

  test("JSON that is sent as plain text is told of the header that it lacks", async () => {
    const { key } = await newHost();
    const response = await clientWith(key).fetch("/host/reports", { method: "POST", body: JSON.stringify(good) });
    expect(await response.json()).toMatchObject({ status: 400, message: expect.stringContaining("Content-Type") });
  });

  test("a flood gets 429 with a time to wait, and costs another host nothing", async () => {
    const [host, other] = [await newHost(), await newHost()];
    const flood = await Promise.all(Array.from({ length: 4 * REPORT_LIMITS.perSecond }, () => post(host, good)));
    expect(flood.filter(({ ok }) => ok).length).toBeGreaterThanOrEqual(REPORT_LIMITS.perSecond);
    expect(flood.find(({ status }) => status === 429).headers.get("retry-after")).toBe("1");
    expect((await post(other, good)).status).toBe(200);
  });
});
