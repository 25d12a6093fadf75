import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { inHours, refusalOf, smallFleet } from "@/lib/server/testing/fleet";

const { api } = await testApp();
const reason = "Unpaid fines";

/** Olga's car, in which Ada may ride for an hour, is impounded. */
async function impounded() {
  const fleet = await smallFleet(api);
  const id = fleet.vehicleId;
  const key = await fleet.grant(fleet.ada, "Passenger", { expiresAt: inHours(1) });
  const impound = await api.vehicles.impound({ id, reason });
  const explain = (characterId, at?) => api.access.explain({ vehicleId: id, characterId, level: "Passenger", at });
  return { ...fleet, id, key, impound, explain };
}

test("an impound admits nobody, keeps the owner and the keys, and is lifted by a release", async () => {
  const { id, tag, owner, ada, holders } = await impounded();
  expect(await holders()).toEqual({});
  expect((await api.vehicles.list({ search: tag, status: "impounded" })).items).toMatchObject([
    { owner: { id: owner }, grantCount: 1, impound: { reason, impoundedBy: "Command line" } },
  ]);
  expect((await api.vehicles.impound({ id, reason: "Again" })).change).toBeNull();

  await api.vehicles.releaseImpound({ id });
  expect(await holders()).toEqual({ [owner]: "Drive", [ada]: "Passenger" });
  expect((await api.vehicles.releaseImpound({ id })).change).toBeNull();
});

test("it needs a reason, and is applied only as previewed", async () => {
  const { vehicleId: id, ada, grant } = await smallFleet(api);
  await expect(api.vehicles.impound({ id, reason: " " })).rejects.toMatchObject(refusalOf("reason", /Say why/));
  const stale = await api.vehicles.previewImpound({ id });
  await grant(ada, "Use");
  await expect(api.vehicles.impound({ id, reason, fingerprint: stale.fingerprint })).rejects.toThrow(/no longer/);
  const { losses, changes, fingerprint } = await api.vehicles.previewImpound({ id });
  expect([losses.total, changes.items]).toMatchObject([2, [{ type: "impound", outcome: "starts" }]]);
  const receipt = await api.vehicles.impound({ id, reason, fingerprint });
  expect((await api.audit.rows(receipt)).items).toMatchObject([
    { type: "impound", outcome: "started", vehicle: { id }, after: { reason } },
  ]);
});

test("it cannot be sold or lent, but keys can be cut back", async () => {
  const { id, owner, bo, key, grant } = await impounded();
  for (const attempt of [
    () => api.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: owner }),
    () => api.vehicles.transfer({ id, ownerId: null, expectedOwnerId: owner }),
    () => grant(bo, "Use"),
    () => api.grants.update({ id: key.id, level: "Drive" }),
    () => api.grants.update({ id: key.id, expiresAt: null }),
  ])
    await expect(attempt()).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining(`impounded (${reason})`),
    });
  const skipped = { count: 0, skipped: 1 };
  expect(
    await api.grants.bulkGive({ vehicles: { ids: [id] }, to: { characters: { ids: [bo] } }, level: "Use" }),
  ).toMatchObject(skipped);
  expect(await api.grants.bulkExtend({ grants: { ids: [key.id] }, extension: { byHours: 1 } })).toMatchObject(skipped);

  expect((await api.grants.update({ id: key.id, level: "Use" })).level).toBe("Use");
  expect((await api.vehicles.previewChangeLocks({ id })).losses.total).toBe(1);
});

test("Explain names the impound, now and in the past, and offers a release only where that would help", async () => {
  const { id, owner, ada, bo, key, explain } = await impounded();
  const refusal = await explain(owner);
  expect(refusal).toMatchObject({ allowed: false, heldLevel: null, mendedByRelease: true, mends: [] });
  expect(refusal.sentence).toMatch(/impounded by Command line on .* \(Unpaid fines\)\. Their access is suspended/);
  expect(await explain(bo)).toMatchObject({ impounded: true, mendedByRelease: false, mends: [] });
  expect((await explain(ada, key.expiresAt)).nearMisses).toMatchObject([{ type: "impounded" }, { type: "expired" }]);
  expect((await explain(ada, key.givenAt)).allowed).toBe(true);

  await api.vehicles.releaseImpound({ id });
  expect((await explain(owner)).allowed).toBe(true);
  expect(await explain(owner, refusal.at)).toMatchObject({ allowed: false, impounded: false, mends: [] });
});

test("a release and an impound are undone in turn, and keep the first reason and time", async () => {
  const { id, impound } = await impounded();
  const before = (await api.vehicles.get({ id })).impound;
  const release = await api.vehicles.releaseImpound({ id });
  await expect(api.audit.undo(impound)).rejects.toThrow(/from impound/);
  expect((await api.audit.previewUndo(release)).losses.total).toBe(2);
  await api.audit.undo(release);
  expect((await api.vehicles.get({ id })).impound).toEqual(before);
  await api.audit.undo(impound);
  expect((await api.vehicles.get({ id })).impound).toBeNull();
});

test("an undo neither moves an impounded vehicle nor impounds its next owner's", async () => {
  const { id, owner, bo } = await impounded();
  const release = await api.vehicles.releaseImpound({ id });
  const sale = await api.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: owner });
  await expect(api.audit.undo(release)).rejects.toThrow(/Transferred/);

  await api.vehicles.impound({ id, reason });
  await api.audit.undo(await api.vehicles.releaseImpound({ id }));
  await expect(api.audit.undo(sale)).rejects.toThrow(/Impounded/);
  await api.vehicles.releaseImpound({ id });
  await api.audit.undo(sale);
  expect((await api.vehicles.get({ id })).owner.id).toBe(owner);
});

test("removing and restoring the vehicle or its owner is no way out", async () => {
  const { id, owner, holders } = await impounded();
  await api.vehicles.remove({ id });
  await api.vehicles.restore({ id });
  await api.audit.undo(await api.characters.remove({ id: owner }));
  expect(await api.vehicles.get({ id })).toMatchObject({ owner: { id: owner }, impound: { reason } });
  expect(await holders()).toEqual({});
});

test("of two impounds at once, one is made", async () => {
  const { vehicleId: id } = await smallFleet(api);
  const receipts = await Promise.all(["One", "Other"].map((reason) => api.vehicles.impound({ id, reason })));
  expect(receipts.filter(({ change }) => change !== null)).toHaveLength(1);
});
