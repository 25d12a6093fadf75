import { expectAccessible } from "./support/accessibility";
import { addCharacter } from "./support/fleet";
import { button, rows, visit } from "./support/pages";
import { expect, test } from "./support/test";

test("seven open tabs all load and follow a change, also after the first has closed", async ({ context, api }) => {
  const tabs = [];
  for (let opened = 0; opened < 8; opened++) {
    tabs.push(await context.newPage());
    await visit(tabs.at(-1)!, "/characters?search=sevenfold");
  }
  await tabs.shift()!.close();
  await addCharacter(api, "Tabitha Sevenfold");
  for (const tab of tabs) await expect(rows(tab, "Characters")).toHaveText([/Tabitha Sevenfold/]);
});

test("a menu works from the keyboard the first time and the next, and the chosen theme is kept", async ({ page }) => {
  await visit(page, "/settings");
  const account = page.getByRole("button", { name: /^Account/ });
  await account.focus();
  for (let round = 0; round < 2; round++) {
    await page.keyboard.press("Enter");
    await expect(page.getByRole("menuitem").first()).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(account).toBeFocused();
  }
  await page.keyboard.press("ArrowDown");
  await page.getByRole("menuitemcheckbox", { name: "Dark theme" }).press("Enter");
  await expect(page.locator("html")).toHaveClass("dark");
  await visit(page, "/groups");
  await expect(page.locator("html")).toHaveClass("dark");
  await account.click();
  await expect(page.getByRole("menu")).toBeVisible();
  await expectAccessible(page);
});

test("on a phone, the drawer and the search reach other pages", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await visit(page, "/");
  await button(page, "Open the menu").click();
  await page.getByRole("dialog").getByRole("link", { name: "Groups" }).click();
  await expect(page.getByRole("heading", { name: "Groups" })).toBeVisible();

  await button(page, "Search").click();
  await page.getByRole("combobox", { name: "Search everything" }).fill("amb-02");
  await expect(page.getByRole("option", { name: /AMB-02/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("option", { name: /AMB-02/ }).click();
  await expect(page.getByRole("heading", { name: "AMB-02" })).toBeVisible();
});

test("the search finds a host for those who may see it", async ({ page, pageAs, api }) => {
  const { id } = await api.hosts.create({ name: "Quayside EU" });
  for (const [viewer, text] of [
    [page, "Quayside EU"],
    [await pageAs("designer"), "Nothing matches “eu quay”."],
  ] as const) {
    await visit(viewer, "/account");
    await button(viewer, "Search").click();
    await viewer.getByRole("combobox").fill("eu quay");
    await expect(viewer.getByRole("dialog")).toContainText(text);
  }
  await api.hosts.remove({ id });
});

test("a list that fails says so, and can be tried again", async ({ page }) => {
  await visit(page, "/groups");
  await page.route("**/api/v1/groups?*", (route) => route.abort());
  await page.getByRole("searchbox").fill("police");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("Motorpool could not be reached.");
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(rows(page, "Groups")).toHaveText([/Police/]);
});

test("a script that a page did not bring is not run", async ({ page }) => {
  await visit(page, "/settings");
  const refused = page.evaluate(
    () => new Promise((resolve) => addEventListener("securitypolicyviolation", (it) => resolve(it.effectiveDirective))),
  );
  await page.evaluate(() => document.head.appendChild(document.createElement("script")).append("document.title = 1"));
  expect(await refused).toBe("script-src-elem");
  await expect(page).toHaveTitle("Settings · Motorpool");
});
