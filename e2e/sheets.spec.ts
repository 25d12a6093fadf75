import { expectAccessible } from "./support/accessibility";
import { addCharacter, addVehicle } from "./support/fleet";
import { button, rows, toast, visit } from "./support/pages";
import { chooseSheet } from "./support/sheets";
import { expect, test } from "./support/test";

test("a sheet from Excel is read as told, shows its losses, is refused when stale, and is undone", async ({
  page,
  api,
}) => {
  const [seller, , friend] = [
    await addCharacter(api, "Selma Vend"),
    await addCharacter(api, "Zoë Kauf"),
    await addCharacter(api, "Fritz Key"),
  ];
  const { id } = await addVehicle(api, "SHEET-1", seller.id);
  const others = Array.from({ length: 250 }, (_, index) => `sheet-new-${index};`);
  const file = Buffer.from(["Id;Halter", ...others, `${id};Zoë Kauf`].join("\r\n"), "latin1");
  async function chooseAndExplain() {
    await chooseSheet(page, file);
    await expect(rows(page, "Problems")).toHaveText([/not UTF-8/]);
    await page.getByLabel("Encoding").selectOption("windows-1252");
    await expect(rows(page, "Problems")).toHaveText([/“Halter” would not be used/]);
    await page.getByLabel("Read “Halter” as").selectOption("Owner");
  }

  await visit(page, "/sheets?kind=vehicles");
  await chooseAndExplain();
  await expect(rows(page, "Who loses access")).toHaveText([/Selma Vend.*SHEET-1.*Owner/]);
  await expect(rows(page, "The sheet as understood")).toHaveText([/^252.*Changes owner/]);
  await page.getByRole("tab", { name: /^To create/ }).click();
  await page.getByLabel("Find a row").fill("new-249");
  await expect(rows(page, "The sheet as understood")).toHaveText([/^251sheet-new-249/]);
  await expectAccessible(page);

  await api.grants.create({ vehicleId: id, characterId: friend.id, level: "Drive" });
  await button(page, "Import 251 rows, with 1 loss of access").click();
  await expect(page.getByText("nothing was changed")).toBeVisible();
  await expect(rows(page, "Who loses access")).toHaveText([/Selma Vend/, /Fritz Key/]);
  const importAgain = button(page, "Import 251 rows, with 2 losses of access");
  await importAgain.click();

  await button(toast(page, "Imported 251 vehicles"), "Undo").click();
  await expect(toast(page, "Undid")).toBeVisible();
  expect(await api.vehicles.get({ id })).toMatchObject({ owner: { id: seller.id }, grantCount: 1 });
  await chooseAndExplain();
  await expect(importAgain).toBeVisible();
});
