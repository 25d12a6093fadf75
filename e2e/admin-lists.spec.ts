import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { addCharacter, addVehicle } from "./support/fleet";
import { act, button, confirm, dialog, pick, rows, toast, visit } from "./support/pages";
import { chooseSheet } from "./support/sheets";
import { expect, test } from "./support/test";

async function downloaded(link: Locator) {
  const [download] = await Promise.all([link.page().waitForEvent("download"), link.click()]);
  return readFile(await download.path(), "utf8");
}

test("a thousand characters are imported, granted, extended, revoked and given their grants back", async ({
  page,
  api,
}) => {
  test.slow();
  const { id: vehicleId } = await addVehicle(api, "BUS-1");
  const names = Array.from({ length: 1000 }, (_, index) => `zy-${index};Zyx Rider ${String(index).padStart(3, "0")}`);
  await visit(page, "/sheets?kind=characters");
  await chooseSheet(page, ["\uFEFFID;Name", ...names].join("\r\n"));
  await expect(page.getByText("1–100 of 1,000")).toBeVisible();
  await button(page, "Import 1,000 rows").click();
  await expect(toast(page, "Imported 1,000 characters")).toBeVisible();

  await visit(page, "/characters");
  await page.getByRole("searchbox").fill("ZYX rîder");
  await expect(rows(page, "Characters").first()).toContainText("Zyx Rider 000");
  await button(page, "Show more").focus();
  await expect(page.getByRole("link", { name: "Zyx Rider 050" })).toBeAttached();
  await button(page, "Name").click();
  await expect(rows(page, "Characters").first()).toContainText("Zyx Rider 999");
  await page.getByLabel("Select Zyx Rider 999").check();
  await page.getByLabel("Select Zyx Rider 997").click({ modifiers: ["Shift"] });
  await expect(page).toHaveURL(/zy-997/);
  await visit(page, page.url());
  await expect(page.getByText("3 characters selected")).toBeVisible();

  await button(page, "Select all that match").click();
  await button(page, "Give access").click();
  await pick(page, "Vehicle", "BUS-1");
  await dialog(page).getByLabel("Ends").selectOption("In 1 day");
  await confirm(page, "Give 1,000 grants");

  await visit(page, `/grants?vehicle=${vehicleId}&all=true`);
  await button(page, "Extend").click();
  await confirm(page, "Extend 1,000 grants");
  await visit(page, `/grants?vehicle=${vehicleId}&all=true`);
  await button(page, "Revoke").click();
  await expect(rows(page, "Who loses access").first()).toContainText("BUS-1");
  await confirm(page, "Revoke 1,000 grants");
  await expect(page.getByText("No grant matches")).toBeVisible();
  await button(toast(page, "Revoked 1,000 grants"), "Undo").click();
  await expect(toast(page, "Undid change")).toBeVisible();

  expect((await api.vehicles.get({ id: vehicleId })).grantCount).toBe(1000);
  const { expiresAt } = (await api.grants.list({ vehicleId })).items[0];
  expect((Date.parse(expiresAt!) - Date.now()) / 86_400_000).toBeCloseTo(8, 1);
});

test("a sheet's bad cells are listed by row, and an export has nothing to import", async ({ page, api }) => {
  await addVehicle(api, "CSV-1");
  await addCharacter(api, "Cass Sheet");
  await visit(page, "/sheets?kind=grants");
  await chooseSheet(page, "Vehicle,Character,Level,Expires\nCSV-1,cass-sheet,Fly,\nCSV-1,cass-sheet,drive,03/04/2031");
  await expect(rows(page, "Problems")).toHaveText([/^2Level.*Fly/i, /^3Expires.*03\/04\/2031/i]);
  await expect(page.getByRole("button", { name: /^Import/ })).toHaveCount(0);
  await expectAccessible(page);

  await button(page, "Choose another").click();
  await chooseSheet(page, "Vehicle,Character,Level,Expires\nCSV-1,Cass Sheet,drive,03/04/2031");
  await page.getByLabel("03/04 means").selectOption("3 April");
  await button(page, "Import 1 row").click();
  await expect(toast(page, "Imported 1 grant")).toBeVisible();
  const { items } = await api.grants.list({ vehicleId: "csv-1" });
  expect(Date.parse(items[0].expiresAt!)).toBeCloseTo(Date.parse("2031-04-04T00:00+02:00"), -4);

  await chooseSheet(page, await downloaded(page.getByRole("link", { name: "Export grants" })));
  await expect(page.getByText("There is nothing to import")).toBeVisible();
});

test("bad input is named beside its field, and what is removed can be restored", async ({ page }) => {
  await visit(page, "/characters");
  await button(page, "Add character").click();
  await dialog(page).getByLabel("Name").fill("<b>Bold</b> & Co");
  await page.getByLabel("Game id").fill("bold/1 %");
  await page.getByLabel("Steam ID").fill("7.65612E+16");
  await button(dialog(page), "Add character").click();
  await expect(page.getByLabel("Steam ID")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByLabel("Steam ID")).toBeFocused();
  await page.getByLabel("Steam ID").clear();
  await confirm(page, "Add character");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Bold</b> & Co");
  await expect(page).toHaveTitle("<b>Bold</b> & Co · Motorpool");

  await visit(page, "/vehicles");
  await button(page, "Add vehicle").click();
  await dialog(page).getByLabel("Plate").fill("taxi-12");
  await page.getByLabel("Game id").fill("spare-cab");
  await pick(page, "Model", "Taxi");
  await pick(page, "Owner", "<b>Bold</b> & Co");
  await button(dialog(page), "Add vehicle").click();
  await expect(dialog(page).getByLabel("Plate")).toHaveAccessibleDescription(/TAXI-12/i);
  await dialog(page).getByLabel("Plate").fill("SPARE-1");
  await confirm(page, "Add vehicle");

  await expect(page.getByRole("heading", { level: 1 })).toHaveText("SPARE-1");
  await act(page, "SPARE-1", "Remove");
  await confirm(page, "Remove vehicle");
  await visit(page, "/vehicles?status=removed&search=spare");
  await button(page, "Restore SPARE-1").click();
  await confirm(page, "Restore vehicle");
  await button(page, "Clear the filters").click();
  await page.getByRole("searchbox").fill("spare");
  await expect(rows(page, "Vehicles")).toHaveText([/SPARE-1.*<b>Bold<\/b> & Co/]);
});

test("a bulk change is found by its number, told in local time, and shown and exported whole", async ({
  page,
  api,
}) => {
  const { id } = await addVehicle(api, "COACH-1");
  const ids = Array.from({ length: 60 }, (_, n) => `rider-${n}`);
  for (const rider of ids) await api.characters.create({ id: rider, name: `Rider ${rider.slice(6)}` });
  const { receipt } = await api.grants.bulkGive({
    ...{ vehicles: { ids: [id] }, to: { characters: { ids } } },
    ...{ level: "Passenger", expiresAt: "2041-05-23T16:00:00Z", reason: "School trip" },
  });

  await visit(page, `/audit?search=${receipt!.change}`);
  await page.getByRole("button", { name: /^Gave 60 grants of Passenger, until 23 May 2041, 18:00\./ }).click();
  await expect(rows(page, "Affected rows")).toHaveCount(60);
  await expectAccessible(page);
  const sheet = await downloaded(dialog(page).getByRole("link", { name: "Export all" }));
  expect(sheet.match(/,grant,started,COACH-1,Rider \d+,/g)).toHaveLength(60);
  await api.vehicles.remove({ id });
});

test("the audit log filters, shows before and after, exports, and says why an undo is refused", async ({
  page,
  api,
}) => {
  const [first, second] = await Promise.all(["Odile One", "Tam Two"].map((name) => addCharacter(api, name)));
  const { id } = await addVehicle(api, "LOG-1");
  const earlier = await api.vehicles.transfer({ id, ownerId: first.id, expectedOwnerId: null });
  const later = await api.vehicles.transfer({ id, ownerId: second.id, expectedOwnerId: first.id, reason: "Auction" });

  await visit(page, "/audit");
  await pick(page, "Vehicle", "LOG-1");
  await page.getByLabel("Kind of change").selectOption("Transfers");
  await expect(rows(page, "Changes")).toHaveText([/Avery Quinn.*to Tam Two.*Auction/, /Assigned LOG-1/]);
  const sheet = await downloaded(page.getByRole("link", { name: "Export" }));
  expect(sheet.trim().split("\r\n")).toHaveLength(3);

  await page.getByRole("button", { name: /^Transferred LOG-1/ }).click();
  await expect(rows(page, "Before and after")).toHaveText([/Owner.*Odile One.*Tam Two/]);
  await page.keyboard.press("Escape");

  await button(page, `Undo change ${earlier.change}`).click();
  await expect(dialog(page).getByRole("alert")).toContainText(`Change ${later.change}, by Avery Quinn`);
  await expect(button(dialog(page), "Undo")).toBeDisabled();
  await button(dialog(page), "Cancel").click();
  await button(page, `Undo change ${later.change}`).click();
  await confirm(page, "Undo");
  expect((await api.vehicles.get({ id })).owner?.name).toBe("Odile One");
});
