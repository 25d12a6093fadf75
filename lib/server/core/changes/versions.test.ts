import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { inHours, smallFleet } from "@/lib/server/testing/fleet";

const { api, staff, clientWith } = await testApp();
const { api: colleague } = await staff("admin");

const conflictOver = (field, deed) => ({
  status: 409,
  code: "EDIT_CONFLICT",
  message: `In the meantime, Test admin ${deed}. Nothing was saved.`,
  data: { changes: [{ field, by: "Test admin" }] },
});
const seen = ({ id, version }) => ({ id, version });
const refusal = (request) =>
  request.then(
    () => expect.unreachable("It was saved."),
    (error) => error,
  );

describe.each([
  ["a character", () => api.characters.create({ id: randomUUID(), name: "Old" }), (client) => client.characters.update],
  ["a group", () => api.groups.create({ name: randomUUID() }), (client) => client.groups.update],
  ["a model", () => api.models.create({ name: randomUUID() }), (client) => client.models.update],
  [
    "a member of staff",
    () => api.staff.invite({ name: "Old", email: `${randomUUID()}@example.org`, roles: ["support"] }),
    (client) => client.staff.update,
  ],
  [
    "a host",
    async () => {
      const { id } = await api.hosts.create({ name: randomUUID() });
      return (await api.hosts.list({})).items.find((host) => host.id === id);
    },
    (client) => client.hosts.rename,
  ],
])("the name of %s", (_, create, updateOf) => {
  test("is not overwritten unseen, but is with the new version or with none", async () => {
    const opened = seen(await create());
    const [theirs, mine] = [randomUUID(), randomUUID()];
    await updateOf(colleague)({ ...opened, name: theirs });

    const error = await refusal(updateOf(api)({ ...opened, name: mine }));
    expect(error).toMatchObject(conflictOver("name", `changed the name to ${theirs}`));
    expect(error.data.current.name).toBe(theirs);
    // Two who want the same have no quarrel.
    await updateOf(api)({ ...opened, name: theirs });

    await updateOf(api)({ ...seen(error.data.current), name: mine });
    await updateOf(colleague)({ id: opened.id, name: theirs });
    expect((await refusal(updateOf(api)({ ...opened, name: mine }))).data.current.name).toBe(theirs);
  });
});

test("changes to different fields of a vehicle both stand", async () => {
  const { vehicleId, tag } = await smallFleet(api);
  const opened = seen(await api.vehicles.get({ id: vehicleId }));
  const { id: modelId } = await api.models.create({ name: `Van ${tag}` });
  await colleague.vehicles.update({ ...opened, plate: `N-${tag}` });
  expect(await api.vehicles.update({ ...opened, modelId })).toMatchObject({
    plate: `N-${tag}`,
    model: { id: modelId },
  });
  expect(await refusal(api.vehicles.update({ ...opened, plate: tag }))).toMatchObject(
    conflictOver("plate", `changed the plate to N-${tag}`),
  );
});

test("of two saves at once from one version, one is refused", async () => {
  const opened = seen(await api.groups.create({ name: randomUUID() }));
  const outcomes = await Promise.allSettled(
    [api, colleague].map((client) => client.groups.update({ ...opened, name: randomUUID() })),
  );
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("a revoked role comes back neither with a new name nor with another role", async () => {
  const opened = seen(await api.staff.invite({ name: "Di", email: "di@example.org", roles: ["admin", "support"] }));
  await colleague.staff.update({ ...opened, roles: ["support"] });
  expect(await api.staff.update({ ...opened, name: "Diana" })).toMatchObject({ name: "Diana", roles: ["support"] });
  expect(await refusal(api.staff.update({ ...opened, roles: ["admin", "designer", "support"] }))).toMatchObject(
    conflictOver("roles", "changed the roles to support"),
  );
});

test("what a game server has changed counts too", async () => {
  const opened = seen(await api.characters.create({ id: "uploaded", name: "Old" }));
  const { key } = await api.hosts.create({ name: "Main" });
  await clientWith(key).api.host.uploadCharacters({ characters: [{ id: "uploaded", name: "New" }] });
  await expect(api.characters.update({ ...opened, name: "Mine" })).rejects.toThrow("Main changed the name to New");
});

test("a version from before a restore, which lies ahead, is refused", async () => {
  const { id } = await api.groups.create({ name: randomUUID() });
  await expect(api.groups.update({ id, version: 1_000_000, name: "Late" })).rejects.toThrow("no version 1000000");
});

test("each override is a field, and all rely on the model", async () => {
  const { vehicleId, tag } = await smallFleet(api);
  const opened = seen(await api.vehicles.get({ id: vehicleId }));
  await colleague.vehicles.updateOverrides({ ...opened, overrides: { exitOffset: [0, -60, 0] } });
  const saved = await api.vehicles.updateOverrides({ ...opened, overrides: { driverSeatOffset: [1, 2, 3] } });
  expect(saved.overrides).toEqual({ driverSeatOffset: [1, 2, 3], passengerSeatOffset: null, exitOffset: [0, -60, 0] });
  expect(
    await refusal(api.vehicles.setOverrides({ ...opened, overrides: { ...saved.overrides, exitOffset: null } })),
  ).toMatchObject(conflictOver("exitOffset", "set ExitOffset to 0,-60,0"));

  await colleague.vehicles.update({ id: vehicleId, modelId: (await api.models.create({ name: tag })).id });
  expect(
    await refusal(api.vehicles.updateOverrides({ ...seen(saved), overrides: { passengerSeatOffset: [1, 2, 3] } })),
  ).toMatchObject(conflictOver("modelId", `changed the model to ${tag}`));
});

test("an edit of a grant follows it to its new row, if it has a version", async () => {
  const { ada, grant, holders } = await smallFleet(api);
  await grant(ada, "Use");
  const opened = seen(await grant(ada, "Drive"));
  const expiresAt = inHours(5);
  const lowered = await colleague.grants.update({ ...opened, level: "Passenger" });
  await colleague.grants.update({ id: lowered.id, expiresAt });

  await expect(api.grants.update({ id: opened.id, reason: "Mine" })).rejects.toMatchObject({ code: "CONFLICT" });
  const saved = await api.grants.update({ ...opened, reason: "Mine" });
  expect(saved).toMatchObject({ level: "Passenger", expiresAt, reason: "Mine" });
  expect(await api.grants.update({ ...opened, reason: "Mine" })).toMatchObject({
    id: saved.id,
    receipt: { change: null },
  });
  expect(await refusal(api.grants.update({ ...opened, level: "Drive" }))).toMatchObject(
    conflictOver("level", "changed the level to Passenger"),
  );

  await colleague.grants.revoke({ id: saved.id });
  await expect(api.grants.update({ ...opened, level: "Drive" })).rejects.toThrow(/^Test admin has changed or ended/);
  expect((await holders())[ada]).toBe("Use");
});
