import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { refusalOf, smallFleet } from "@/lib/server/testing/fleet";

const { api } = await testApp();
const names = ({ items }) => items.map(({ character }) => character.name);

/** Olga's car has gone to the Police, of whom Ada is one. */
async function policeCar() {
  const fleet = await smallFleet(api);
  const { id, name } = await api.groups.create({ name: `Police ${fleet.tag}` });
  await api.groups.addMembers({ id, characterIds: [fleet.ada] });
  const sale = await api.vehicles.transfer({ id: fleet.vehicleId, ownerGroupId: id, expectedOwnerId: fleet.owner });
  const explain = (characterId, at?) =>
    api.access.explain({ vehicleId: fleet.vehicleId, characterId, level: "Drive", at });
  return { ...fleet, id: fleet.vehicleId, police: { id, name }, sale, explain };
}

test("a group's vehicle is owned, by no character, and its members may drive", async () => {
  const { id, tag, police, ada, holders } = await policeCar();
  expect(await api.vehicles.get({ id })).toMatchObject({ owner: null, ownerGroup: police });
  expect(await holders()).toEqual({ [ada]: "Drive" });
  expect((await api.groups.get(police)).vehiclesOwned).toBe(1);
  expect((await api.characters.get({ id: ada })).vehiclesOwned).toBe(0);
  const found = async (filter) => (await api.vehicles.list({ search: tag, ...filter })).items.length;
  expect(await found({ ownerGroupId: police.id, status: "owned" })).toBe(1);
  expect(await found({ search: police.name })).toBe(1);
  expect(await found({ status: "unowned" })).toBe(0);
  expect(await found({ ownerId: ada })).toBe(0);
});

test("a new vehicle can be a group's from the start", async () => {
  const { tag, modelId, police } = await policeCar();
  const vehicle = { id: `van-${tag}`, plate: `V-${tag}`, modelId };
  await expect(api.vehicles.create({ ...vehicle, ownerGroupId: "nobody" })).rejects.toMatchObject(
    refusalOf("ownerGroupId", /No group/),
  );
  expect(await api.vehicles.create({ ...vehicle, ownerGroupId: police.id })).toMatchObject({
    owner: null,
    ownerGroup: police,
  });
});

test("a transfer that expected no owner fails, and one that names two owners or none is refused", async () => {
  const { id, police, bo } = await policeCar();
  for (const ownerId of [bo, null])
    await expect(api.vehicles.transfer({ id, ownerId, expectedOwnerId: null })).rejects.toThrow(
      /belongs to the group Police/,
    );
  const expected = { id, expectedOwnerGroupId: police.id };
  await expect(api.vehicles.transfer({ ...expected, ownerId: bo, ownerGroupId: police.id })).rejects.toMatchObject(
    refusalOf("ownerGroupId", /one owner/),
  );
  await expect(api.vehicles.transfer(expected)).rejects.toMatchObject(refusalOf("ownerId", /required/));
  expect((await api.vehicles.transfer({ ...expected, ownerGroupId: police.id })).change).toBeNull();
  expect((await api.vehicles.transfer({ ...expected, ownerId: bo })).summary).toMatch(/from Police .* to Bo/);
});

test("Explain follows a member in and out, and its mend works", async () => {
  const { id, police, ada, bo, explain } = await policeCar();
  const { at, sentence } = await explain(ada);
  expect(sentence).toContain(`They are in ${police.name}, which has owned it since`);
  expect(await explain(bo)).toMatchObject({
    nearMisses: [{ type: "not-in-owning-group", group: police }],
    mends: [{ type: "grant" }, { type: "join", group: police }],
  });
  await api.groups.addMembers({ id: police.id, characterIds: [bo] });
  expect((await explain(bo)).allowed).toBe(true);

  const leaving = { id: police.id, characterIds: [ada] };
  expect((await api.groups.previewRemoveMembers(leaving)).losses.items).toMatchObject([
    { character: { id: ada }, vehicle: { id }, level: "Drive", wasOwner: false, group: police },
  ]);
  const { change } = await api.groups.removeMembers(leaving);
  expect((await api.audit.list({ vehicleId: id })).items[0].number).toBe(change);
  expect((await explain(ada)).sentence).toMatch(/cannot drive .* taken out of Police .* and that group owns it/);
  expect((await explain(ada, at)).decidedBy).toMatchObject({ type: "owning-group", group: police });

  await api.vehicles.transfer({ id, ownerId: null, expectedOwnerGroupId: police.id });
  expect((await explain(bo)).sentence).toContain(`They were in ${police.name}, which owned it until`);
  expect((await explain(ada)).nearMisses).toEqual([]);
});

test("a transfer to a group is in its history, and is undone", async () => {
  const { police, owner, sale, holders } = await policeCar();
  expect((await api.audit.list({ groupId: police.id })).items[0].number).toBe(sale.change);
  expect((await api.audit.rows(sale)).items).toMatchObject([
    { type: "ownership", outcome: "ended", character: { id: owner }, group: null },
    { type: "ownership", outcome: "started", character: null, group: police },
  ]);
  expect(names((await api.audit.previewUndo(sale)).losses)).toEqual(["Ada"]);
  await api.audit.undo(sale);
  expect(await holders()).toEqual({ [owner]: "Drive" });
});

test("removing the group ends its vehicles' grants, and restoring it brings all back", async () => {
  const { id, police, ada, bo, grant, holders } = await policeCar();
  await grant(bo, "Passenger");
  expect(names((await api.groups.previewRemove(police)).losses)).toEqual(["Ada", "Bo"]);
  expect((await api.groups.remove(police)).summary).toContain("ending 1 grant that others held");
  expect([(await api.vehicles.get({ id })).ownerGroup, await holders()]).toEqual([null, {}]);
  expect((await api.groups.previewRestore(police)).notes).toEqual([]);
  await api.groups.restore(police);
  expect(await holders()).toEqual({ [ada]: "Drive", [bo]: "Passenger" });
});

test("a restored group does not take back a vehicle that was sold meanwhile", async () => {
  const { id, plate, police, bo, holders } = await policeCar();
  await api.groups.remove(police);
  await api.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: null });
  expect((await api.groups.previewRestore(police)).notes).toEqual([
    `${police.name}’s ownership of ${plate} cannot come back: ${plate} has since gone to Bo.`,
  ]);
  await api.groups.restore(police);
  expect(await holders()).toEqual({ [bo]: "Drive" });
});

test("a restored character does not take back a vehicle that went to a group", async () => {
  const { tag, vehicleId: id, owner } = await smallFleet(api);
  const group = await api.groups.create({ name: `Taxis ${tag}` });
  await api.characters.remove({ id: owner });
  await api.vehicles.transfer({ id, ownerGroupId: group.id, expectedOwnerId: null });
  expect((await api.characters.previewRestore({ id: owner })).notes).toEqual([
    expect.stringContaining(`gone to ${group.name}`),
  ]);
});

test("no vehicle returns to a group that has been removed", async () => {
  const sold = await policeCar();
  const sale = await api.vehicles.transfer({ id: sold.id, ownerId: sold.bo, expectedOwnerGroupId: sold.police.id });
  await api.groups.remove(sold.police);
  await expect(api.audit.undo(sale)).rejects.toThrow(/Removed the group/);

  const { id, police } = await policeCar();
  await api.vehicles.remove({ id });
  await api.groups.remove(police);
  await api.vehicles.restore({ id });
  expect((await api.vehicles.get({ id })).ownerGroup).toBeNull();
});
