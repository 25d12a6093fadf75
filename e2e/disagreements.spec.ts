import { connect } from "@/lib/api/connect";
import { smallFleet } from "@/lib/server/testing/fleet";
import { expectAccessible } from "./support/accessibility";
import { visit } from "./support/pages";
import { expect, test } from "./support/test";

test("an admin takes either side of a disagreement, and limits the game server", async ({ page, api, demo }) => {
  const [sold, renamed, removed] = [await smallFleet(api), await smallFleet(api), await smallFleet(api)];
  await api.vehicles.remove({ id: removed.vehicleId });
  const { id, name, key } = await api.hosts.create({ name: `Server ${sold.tag}` });
  const { host } = connect({ origin: demo.server.url, headers: { authorization: `Bearer ${key}` } });
  await host.uploadVehicles({
    vehicles: [
      { id: sold.vehicleId, ownerId: sold.ada },
      { id: renamed.vehicleId, plate: `N-${renamed.tag}` },
      { id: removed.vehicleId },
    ],
  });
  const rowOf = (text: string) => page.getByRole("row", { name: text });

  await visit(page, "/");
  await page.getByRole("link", { name: "3 disagreements" }).click();
  await expect(rowOf(removed.plate)).toContainText("In play");
  await expectAccessible(page);

  await rowOf(renamed.plate).getByRole("button", { name: "Take the game’s" }).click();
  await expect(page.getByText(`Gave ${renamed.plate} the plate N-${renamed.tag}.`)).toBeVisible();
  await rowOf(removed.plate).getByRole("button", { name: "Keep Motorpool’s" }).click();
  await expect(rowOf(removed.plate)).toBeHidden();
  await rowOf(sold.plate).getByRole("button", { name: "Take the game’s" }).click();
  await expect(page.getByRole("dialog").getByRole("row", { name: "Olga" }).first()).toBeVisible();
  await page.getByRole("button", { name: "Take the game’s side" }).click();
  await expect(page.getByText("No disagreement is open")).toBeVisible();
  expect(await sold.holders()).toEqual({ [sold.ada]: "Drive" });

  await visit(page, "/hosts");
  await rowOf(name).getByRole("button").click();
  await page.getByRole("menuitem", { name: "Make it read-only" }).click();
  await page.getByRole("button", { name: "Make read-only" }).click();
  await expect(rowOf(name)).toContainText("Read-only");
  await expect(host.removeVehicle({ id: sold.vehicleId })).rejects.toMatchObject({ code: "READ_ONLY_KEY" });
  await api.hosts.remove({ id });
});
