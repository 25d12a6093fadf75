import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";

const { api } = await testApp();
const ids = ({ items }) => items.map(({ id }) => id).sort();

test("the demo goes without touching real rows or what they use, and can come back", async () => {
  await api.characters.create({ id: "bo-lindqvist", name: "The real Bo" });
  await api.demo.add();
  expect(await api.system.overview()).toMatchObject({ vehicles: 25, characters: 40, modelsWithoutLayout: 0 });
  expect(await api.characters.get({ id: "bo-lindqvist" })).toMatchObject({ name: "The real Bo", demo: false });

  const { model } = await api.vehicles.get({ id: "amb-01" });
  await api.vehicles.create({ id: "real", plate: "REAL", modelId: model.id, ownerId: "cy-moreau" });
  await api.grants.create({ vehicleId: "van-19", characterId: "bo-lindqvist", level: "Drive" });
  await api.demo.remove();

  expect(await api.demo.status()).toEqual({ present: false });
  expect(ids(await api.vehicles.list({}))).toEqual(["real", "van-19"]);
  expect(ids(await api.characters.list({}))).toEqual(["bo-lindqvist", "cy-moreau"]);
  expect((await api.models.list({})).items.map(({ name }) => name).sort()).toEqual(["Ambulance", "Van"]);
  expect((await api.vehicles.get({ id: "real" })).owner.id).toBe("cy-moreau");
  expect((await api.access.explain({ vehicleId: "van-19", characterId: "bo-lindqvist", level: "Drive" })).allowed).toBe(
    true,
  );

  await api.demo.add();
  expect(await api.system.overview()).toMatchObject({ vehicles: 26, characters: 40 });
});
