import { expectAccessible } from "./support/accessibility";
import { addCharacter, addVehicle } from "./support/fleet";
import { act, button, confirm, dialog, pick, rows, toast, visit } from "./support/pages";
import { expect, test } from "./support/test";

const HOUR_MS = 3_600_000;

test("a refusal is explained and mended from the keyboard alone", async ({ page, api }) => {
  const { id: vehicleId } = await addVehicle(api, "KEYS-1");
  const { id: characterId } = await addCharacter(api, "Noor Keyes");
  await api.grants.create({ vehicleId, characterId, level: "Passenger" });
  await api.grants.revoke(await api.grants.create({ vehicleId, characterId, level: "Drive" }));
  const { keyboard } = page;

  async function chooseByTyping(text: string, option: string) {
    await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
    await keyboard.type(text);
    await expect(page.getByRole("listbox")).toHaveAttribute("aria-busy", "false");
    await expect(page.getByRole("option", { selected: true })).toContainText(option);
    await keyboard.press("Enter");
  }
  async function tabTo(role: "button" | "link" | "combobox", name: string) {
    const target = page.getByRole(role, { name, exact: true });
    await expect(target).toBeVisible();
    for (let presses = 0; presses < 40 && !(await target.evaluate((it) => it === document.activeElement)); presses++)
      await keyboard.press("Tab");
    await expect(target).toBeFocused();
  }

  await visit(page, "/");
  await keyboard.press("Control+k");
  await chooseByTyping("NOOR kéy", "Noor Keyes");
  await expect(page.getByRole("heading", { name: "Noor Keyes" })).toBeVisible();
  await keyboard.press("Control+k");
  await chooseByTyping("explain", "Explain access");
  for (const [label, name] of [
    ["Character", "Noor Keyes"],
    ["Vehicle", "KEYS-1"],
  ]) {
    await tabTo("combobox", label);
    await keyboard.press("Enter");
    await chooseByTyping(name, name);
    await expect(page.getByRole("combobox", { name: label })).toBeFocused();
  }

  const verdict = page.getByRole("group", { name: "Verdict" });
  await expect(verdict).toContainText("Noor Keyes can ride in KEYS-1 but not drive it.");
  await expect(page.getByRole("region", { name: "Near misses" }).getByRole("listitem")).toContainText([
    "revoked by Avery Quinn",
    "too low",
  ]);

  await tabTo("button", "Give Drive access");
  await keyboard.press("Enter");
  await tabTo("button", "Give access");
  await keyboard.press("Enter");
  await expect(verdict).toContainText("Noor Keyes can drive KEYS-1.");
});

test("a past moment is typed in the viewer's zone, and answered as things stood", async ({ page, api }) => {
  const { items } = await api.grants.list({ vehicleId: "van-02", status: "expired" });
  const inBerlin = (offset: number) =>
    new Date(Date.parse(items[0].expiresAt!) + offset)
      .toLocaleString("sv-SE", { timeZone: "Europe/Berlin" })
      .slice(0, 16)
      .split(" ");
  async function ask([date, time]: string[]) {
    await page.getByLabel("At a past moment").fill(date);
    await page.getByLabel("Time of day").fill(time);
  }
  const verdict = page.getByRole("group", { name: "Verdict" });

  await visit(page, "/explain?character=eli-rosen&vehicle=van-02");
  await page.getByLabel("At a past moment").fill("2020-05-03");
  await expect(verdict).toContainText("Refused on 3 May 2020, 23:59");
  await ask(inBerlin(-HOUR_MS / 4));
  await expect(verdict).toContainText("Eli Rosen could drive VAN-02.");
  await ask(inBerlin(HOUR_MS / 4));
  await expect(verdict).toContainText("Eli Rosen could not drive VAN-02.");
});

test("two grants stand together, show in another browser, and a revocation is undone from its toast", async ({
  page,
  pageAs,
  api,
}) => {
  const { id: vehicleId } = await addVehicle(api, "BOTH-1");
  const { id: characterId } = await addCharacter(api, "Tess Twice");
  await api.grants.create({ vehicleId, characterId, level: "Passenger" });
  const other = await pageAs("support");
  await visit(other, `/vehicles/${vehicleId}`);
  const holder = rows(other, "Who can use it");

  await visit(page, `/vehicles/${vehicleId}?tab=grants`);
  await button(page, "Give access").click();
  await button(dialog(page), "Give access").click();
  await expect(page.getByLabel("Give to")).toHaveAccessibleDescription("Choose a character or a group.");
  await pick(page, "Give to", "Tess Twice");
  await dialog(page).getByLabel("Ends").selectOption("In 2 hours");
  await page.getByLabel("Reason").fill("One errand");
  await expectAccessible(page);
  await confirm(page, "Give access");
  await expect(holder.getByRole("listitem")).toHaveText([
    "Drive grant, ends in 2 hours · One errand",
    "Passenger grant",
  ]);
  await expect(button(other, "Give access")).toHaveCount(0);

  await act(page, "Tess Twice’s Drive grant on BOTH-1", "Revoke");
  await confirm(page, "Revoke");
  await expect(holder.getByRole("listitem")).toHaveText(["Passenger grant"]);
  await button(toast(page, "Revoked the Drive grant"), "Undo").click();
  await expect(holder.getByRole("listitem")).toHaveCount(2);
});

test("a transfer shows who loses what, and is refused if the vehicle was sold meanwhile", async ({ page, api }) => {
  const [seller, buyer, rival, friend] = await Promise.all(
    ["Sal Seller", "Bix Buyer", "Riv Rival", "Fay Friend"].map((name) => addCharacter(api, name)),
  );
  const { id } = await addVehicle(api, "SALE-1", seller.id);
  await api.grants.create({ vehicleId: id, characterId: friend.id, level: "Passenger" });

  await visit(page, `/vehicles/${id}`);
  await button(page, "Transfer").click();
  await pick(page, "New owner", buyer.name);
  await expect(rows(page, "Who loses access")).toHaveText([/Sal Seller.*Drive.*Owner/, /Fay Friend.*Passenger.*Grant/]);
  await expectAccessible(page);

  await api.vehicles.transfer({ id, ownerId: rival.id, expectedOwnerId: seller.id });
  await button(dialog(page), "Transfer").click();
  await expect(dialog(page).getByRole("alert")).toContainText("nothing was changed");
  await expect(rows(page, "Who loses access")).toHaveText([/Riv Rival.*Drive.*Owner/]);
  await confirm(page, "Transfer");
  await expect(rows(page, "Who can use it")).toHaveText([/Bix Buyer.*Owner/]);

  await act(page, "SALE-1", "Release ownership");
  await confirm(page, "Release");
  await expect(page.getByText("Nobody can use this vehicle")).toBeVisible();
});

test("a group's members share its grants until everything is revoked, or the locks are changed", async ({
  page,
  api,
}) => {
  const vehicle = await addVehicle(api, "CREW-1");
  const [first, second] = await Promise.all(["Cal Crew", "Dee Crew"].map((name) => addCharacter(api, name)));

  await visit(page, "/groups");
  await button(page, "Add group").click();
  await dialog(page).getByLabel("Name").fill("Fire Brigade");
  await confirm(page, "Add group");
  await button(page, "Add members").click();
  await pick(page, "Characters", first.name);
  await pick(page, "Characters", second.name);
  await confirm(page, "Add to group");
  await button(page, "Give access").click();
  await pick(page, "Vehicle", "CREW-1");
  await confirm(page, "Give access");

  await page.getByRole("link", { name: first.name }).click();
  await expect(rows(page, "Owns and can use")).toHaveText([/CREW-1.*Drive grant to Fire Brigade/]);
  await act(page, first.name, "Revoke everything");
  await confirm(page, "Revoke everything");
  await expect(page.getByText("This character can use no vehicle")).toBeVisible();

  await visit(page, `/vehicles/${vehicle.id}`);
  await expect(rows(page, "Who can use it")).toHaveText([/Dee Crew/]);
  await act(page, "CREW-1", "Change the locks");
  await confirm(page, "Change the locks");
  await expect(page.getByText("Nobody can use this vehicle")).toBeVisible();
});
