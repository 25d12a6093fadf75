import { expectAccessible } from "./support/accessibility";
import { addCharacter, addVehicle } from "./support/fleet";
import { act, button, confirm, dialog, rows, visit } from "./support/pages";
import { expect, test } from "./support/test";

test("a change of locks is refused after a new key, and a double click does not agree to the new preview", async ({
  page,
  api,
}) => {
  const [first, second] = await Promise.all(["Kit Key", "Lou Late"].map((name) => addCharacter(api, name)));
  const { id } = await addVehicle(api, "LOCK-1");
  await api.grants.create({ vehicleId: id, characterId: first.id, level: "Drive" });
  await visit(page, `/vehicles/${id}`);
  await act(page, "LOCK-1", "Change the locks");
  await expect(rows(page, "Who loses access")).toHaveText([/Kit Key.*Drive/]);

  await api.grants.create({ vehicleId: id, characterId: second.id, level: "Use" });
  await button(dialog(page), "Change the locks").dblclick({ delay: 100 });
  await expect(dialog(page).getByRole("alert")).toBeInViewport();
  await expect(rows(page, "Who loses access")).toHaveText([/Kit Key.*Drive/, /Lou Late.*Use/]);
  expect((await api.vehicles.get({ id })).grantCount).toBe(2);
  await confirm(page, "Change the locks");
  expect((await api.vehicles.get({ id })).grantCount).toBe(0);
});

test("ticks outlast a search, all that match can leave some out, and every loss can be reached", async ({
  page,
  api,
}) => {
  const { id: vehicleId } = await addVehicle(api, "TICK-1");
  const names = Array.from({ length: 130 }, (_, index) => `Qwick Rider ${String(index).padStart(3, "0")}`);
  const ids = (await Promise.all(names.map((name) => addCharacter(api, name)))).map(({ id }) => id);
  await api.grants.bulkGive({ vehicles: { ids: [vehicleId] }, to: { characters: { ids } }, level: "Use" });
  async function toggle(name: string) {
    await page.getByRole("searchbox", { name: "Search grants" }).fill(name);
    await expect(rows(page, "Grants")).toHaveText([new RegExp(name)]);
    await page.getByLabel(`Select ${name}`).click();
  }

  await visit(page, `/grants?vehicle=${vehicleId}`);
  await toggle(names[1]);
  await toggle(names[2]);
  await expect(page.getByText("2 grants selected")).toBeVisible();

  await page.getByRole("searchbox", { name: "Search grants" }).clear();
  await expect(rows(page, "Grants").nth(1)).toBeVisible();
  await button(page, "Select all that match").click();
  await toggle(names[7]);
  await expect(page.getByText("selected, except 1")).toBeVisible();

  await button(page, "Revoke").click();
  await expect(dialog(page)).toContainText("129 characters lose access.");
  await expectAccessible(page);
  await button(page, "Next page").click();
  await expect(rows(page, "Who loses access").last()).toContainText(names[129]);
  await page.getByLabel("Find a name or plate").fill("rider 064");
  await page.keyboard.press("Enter");
  await expect(rows(page, "Who loses access")).toHaveText([/Qwick Rider 064/]);
  await confirm(page, "Revoke 129 grants");
  expect((await api.grants.list({ vehicleId })).items).toMatchObject([{ grantee: { name: names[7] } }]);
});
