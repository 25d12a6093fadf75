import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";

const { api, app, clientWith } = await testApp();

const NONE = { driverSeatOffset: null, passengerSeatOffset: null, exitOffset: null };
const OWN = { ...NONE, exitOffset: [0.5, -60, 0] };
const OWN_TEXT = "its override of ExitOffset (0.5,-60,0)";

const overridesOf = async (id) => (await api.vehicles.get({ id })).overrides;
const lastSummary = async () => (await app.db.auditEntry.findFirst({ orderBy: { number: "desc" } })).summary;

async function overriding() {
  const { vehicleId: id, modelId } = await smallFleet(api);
  await api.vehicles.setOverrides({ id, overrides: OWN });
  return { id, modelId, other: await api.models.create({ name: randomUUID() }) };
}

test("another model ends a vehicle's overrides, and the record has their values", async () => {
  const { id, modelId, other } = await overriding();
  expect((await api.vehicles.update({ id, plate: id.slice(-12), modelId })).overrides).toEqual(OWN);
  expect((await api.vehicles.update({ id, modelId: other.id })).overrides).toEqual(NONE);
  expect(await lastSummary()).toContain(`ending ${OWN_TEXT}`);
});

test("they are kept on request", async () => {
  const { id, other } = await overriding();
  expect((await api.vehicles.update({ id, modelId: other.id, keepOverrides: true })).overrides).toEqual(OWN);
  expect(await lastSummary()).toContain(`keeping ${OWN_TEXT}`);
});

test("overrides that the caller has not seen are neither ended nor kept", async () => {
  const { id, modelId, other } = await overriding();
  const update = api.vehicles.update({ id, modelId: other.id, expectedOverrides: NONE });
  await expect(update).rejects.toMatchObject({ status: 409 });
  expect(await api.vehicles.get({ id })).toMatchObject({ model: { id: modelId }, overrides: OWN });
});

test("a host that names a vehicle's first model leaves what staff have set, and says so", async () => {
  const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
  const [id, { name }] = [randomUUID(), await api.models.create({ name: randomUUID() })];
  await host.api.uploadVehicles({ vehicles: [{ id }] });
  await api.vehicles.setOverrides({ id, overrides: OWN });
  const { notes } = await host.api.uploadVehicles({ vehicles: [{ id, model: name }] });
  expect(notes).toEqual([{ id, message: expect.stringContaining(OWN_TEXT) }]);
  expect(await lastSummary()).toContain("1 vehicle got a model and kept overrides");
  expect(await overridesOf(id)).toEqual(OWN);
});
