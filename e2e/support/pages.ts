import { expect, type Locator, type Page } from "@playwright/test";

/** Opens a page and waits until its script has taken over. Until then a press does nothing. */
export async function visit(page: Page, address: string) {
  const response = (await page.goto(address))!;
  await expect(page.locator("next-route-announcer")).toBeAttached();
  return response;
}

export function button(within: Page | Locator, name: string) {
  return within.getByRole("button", { name, exact: true });
}

export function dialog(page: Page) {
  return page.getByRole("dialog").first();
}

export function toast(page: Page, text: string | RegExp) {
  return page
    .getByRole("region", { name: /^Notifications/ })
    .getByRole("listitem")
    .filter({ hasText: text });
}

/** The rows under a table's header. */
export function rows(within: Page | Locator, table: string) {
  return within.getByRole("table", { name: table, exact: true }).locator("tbody").getByRole("row");
}

/** Chooses a character, vehicle, group or model in the picker with this label. */
export async function pick(page: Page, label: string, name: string) {
  await page.getByRole("combobox", { name: label, exact: true }).last().click();
  const picker = page.getByRole("dialog", { name: /^Choose a/ });
  await picker.getByRole("combobox").fill(name);
  await picker.getByRole("option", { name }).first().click();
}

/** Chooses from the actions of a row or a page. */
export async function act(page: Page, subject: string, action: string) {
  await button(page, `Actions for ${subject}`).click();
  await page.getByRole("menuitem", { name: action, exact: true }).click();
}

/** Presses a dialog's main button, and waits for the dialog to close. */
export async function confirm(page: Page, action: string) {
  await button(dialog(page), action).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}
