import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";

const { api } = await testApp();

test("the overview's totals follow each change", async () => {
  expect(await api.system.overview()).toMatchObject({ vehicles: 0, unownedVehicles: 0 });
  const { modelId } = await smallFleet(api);
  await api.vehicles.create({ id: "spare", plate: "SPARE", modelId });
  expect(await api.system.overview()).toMatchObject({ vehicles: 2, unownedVehicles: 1 });
  await api.vehicles.remove({ id: "spare" });
  expect(await api.system.overview()).toMatchObject({ vehicles: 1, unownedVehicles: 0 });
});
