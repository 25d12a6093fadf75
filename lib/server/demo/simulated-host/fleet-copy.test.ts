import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { FleetCopy } from "./fleet-copy";

const { api, clientWith } = await testApp();

test("the simulated host follows an owning group, its members, an impound and a new season", async () => {
  const { vehicleId: id, owner, ada, bo } = await smallFleet(api);
  const [police, crew] = [await api.groups.create({ name: "Police" }), await api.groups.create({ name: "Crew" })];
  await api.vehicles.transfer({ id, ownerGroupId: police.id, expectedOwnerId: owner });
  await api.groups.addMembers({ id: police.id, characterIds: [owner] });
  await api.grants.create({ vehicleId: id, groupId: crew.id, level: "Passenger" });
  const copy = new FleetCopy(clientWith((await api.hosts.create({ name: "Town" })).key).api.host);
  await copy.catchUp();

  await api.groups.addMembers({ id: police.id, characterIds: [ada] });
  await api.groups.removeMembers({ id: police.id, characterIds: [owner] });
  await api.groups.addMembers({ id: crew.id, characterIds: [bo] });
  await api.vehicles.impound({ id, reason: "On the pier" });
  await copy.catchUp();
  expect(copy.get(id)).toMatchObject({
    owner: null,
    ownerGroup: { name: "Police", members: [ada] },
    grants: { [bo]: "Passenger" },
    impound: { reason: "On the pier" },
  });

  await api.seasons.start(await api.seasons.preview());
  await copy.catchUp();
  expect(copy.ids).toEqual([]);
});
