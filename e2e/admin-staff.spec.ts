import { PASSWORD } from "@/lib/server/testing/process";
import { expectAccessible } from "./support/accessibility";
import { act, button, confirm, dialog, rows, visit } from "./support/pages";
import { expect, test } from "./support/test";

test("an invited person joins, and their open page follows a change of roles and a reset", async ({
  page,
  browser,
}) => {
  await visit(page, "/staff");
  await button(page, "Invite").click();
  await dialog(page).getByLabel("Name").fill("Nico Newcomer");
  await dialog(page).getByLabel("Email").fill("nico@example.org");
  await page.getByRole("checkbox", { name: "Designer" }).check();
  await button(page, "Make link").click();
  const link = await dialog(page).getByRole("code").innerText();
  await confirm(page, "Done");

  const theirs = await browser.newPage();
  await visit(theirs, link);
  await expectAccessible(theirs);
  await theirs.getByLabel("Password").fill(PASSWORD);
  await button(theirs, "Set password and sign in").click();
  await expect(theirs.getByRole("heading", { name: "Overview" })).toBeVisible();
  await expect(rows(page, "Staff").filter({ hasText: "Nico" })).toContainText("Active");
  await visit(theirs, new URL("/audit", link).href);
  await expect(theirs.getByText("This page needs the admin or support role")).toBeVisible();

  await act(page, "Nico Newcomer", "Edit name, email and roles");
  await page.getByRole("checkbox", { name: "Support" }).check();
  await confirm(page, "Save");
  await expect(theirs.getByRole("table", { name: "Changes" })).toBeVisible();

  await act(page, "Nico Newcomer", "Disable");
  await confirm(page, "Disable");
  await expect(theirs.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await act(page, "Nico Newcomer", "Enable");
  await confirm(page, "Enable");
  await expect(button(theirs, "Sign in")).toBeEnabled();
  await theirs.getByLabel("Email").fill("Nico@example.org");
  await theirs.getByLabel("Password").fill(PASSWORD);
  await button(theirs, "Sign in").click();
  await expect(theirs.getByRole("heading", { name: "Audit log" })).toBeVisible();

  await act(page, "Nico Newcomer", "Reset password");
  await button(dialog(page), "Reset password").click();
  await expect(dialog(page).getByRole("code")).toContainText("/invite");
  await expect(theirs.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await theirs.close();
});

test("the last admin cannot be removed", async ({ page }) => {
  await visit(page, "/staff");
  await act(page, "Avery Quinn", "Remove");
  await button(dialog(page), "Remove").click();
  await expect(dialog(page).getByRole("alert")).toContainText("Avery Quinn is the last admin.");
});

test("an API token works until it is revoked", async ({ page, baseURL }) => {
  await visit(page, "/account");
  await button(page, "New token").click();
  await dialog(page).getByLabel("Name").fill("Nightly export");
  await button(page, "Make token").click();
  const headers = { authorization: `Bearer ${await dialog(page).getByRole("code").first().innerText()}` };
  const status = async () => (await fetch(`${baseURL}/api/v1/vehicles`, { headers })).status;
  expect(await status()).toBe(200);

  await confirm(page, "Done");
  await button(page, "Revoke Nightly export").click();
  await confirm(page, "Revoke token");
  expect(await status()).toBe(401);
});
