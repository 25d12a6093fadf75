import type { Page } from "@playwright/test";
import { connect } from "@/lib/api/connect";
import { expectAccessible } from "./support/accessibility";
import { visit } from "./support/pages";
import { expect, test } from "./support/test";

const idOf = (n: number) => `long-${String(n).padStart(3, "0")}`;
/** Later names are longer, which would move the columns. */
const nameOf = (n: number) => `Longlist ${String(n).padStart(3, "0")}${n < 100 ? "" : " Hale"}`;

const box = (page: Page) => page.getByRole("group", { name: "Characters" });
const link = (page: Page, n: number) => page.getByRole("link", { name: nameOf(n) });

async function scrollTo(page: Page, n: number) {
  await expect(async () => {
    await box(page).evaluate((box, n) => {
      box.scrollTop = (n - 3) * box.querySelector<HTMLElement>("[data-index]")!.offsetHeight;
    }, n);
    await expect(link(page, n)).toBeInViewport({ timeout: 200 });
  }).toPass({ intervals: [0], timeout: 40_000 });
}

test("a long list draws what is in view, and keeps its columns, focus, place and live updates", async ({
  page,
  api,
  demo,
}) => {
  const { id: hostId, key } = await api.hosts.create({ name: "Long lists" });
  await connect({ origin: demo.server.url, headers: { authorization: `Bearer ${key}` } }).host.uploadCharacters({
    characters: Array.from({ length: 400 }, (_, n) => ({ id: idOf(n), name: nameOf(n) })),
  });
  await api.hosts.remove({ id: hostId });
  const table = page.getByRole("table", { name: "Characters" });
  const edges = () =>
    table.locator("th").evaluateAll((all) => all.map((th) => Math.round(th.getBoundingClientRect().x)));

  await visit(page, "/characters?search=longlist");
  const edgesAtFirst = await edges();
  await scrollTo(page, 395);
  await expect(table).toHaveAttribute("aria-rowcount", "401");
  await expect(table.getByRole("row", { name: nameOf(395) })).toHaveAttribute("aria-rowindex", "397");
  expect(await table.getByRole("row").count()).toBeLessThan(40);
  await expect(table.locator("th").first()).toBeInViewport();
  expect(await edges()).toEqual(edgesAtFirst);
  await expectAccessible(page);

  await page.getByLabel(`Select ${nameOf(395)}`).check();
  await scrollTo(page, 250);
  await expect(page.getByLabel(`Select ${nameOf(395)}`)).toBeFocused();
  await page.getByLabel(`Select ${nameOf(250)}`).click({ modifiers: ["Shift"] });
  await expect(page.getByText("146 characters selected")).toBeVisible();

  const requests: string[] = [];
  page.on("request", (request) => request.url().includes("/api/v1/characters") && requests.push(request.url()));
  await api.characters.remove({ id: idOf(252) });
  await expect(link(page, 252)).toBeHidden();
  expect(requests.length).toBeLessThanOrEqual(4);
  await api.characters.remove({ id: idOf(5) });
  await scrollTo(page, 4);
  await expect(link(page, 5)).toBeHidden();

  await scrollTo(page, 300);
  await link(page, 300).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(nameOf(300));
  await page.goBack();
  await expect(link(page, 300)).toBeInViewport();

  await link(page, 300).focus();
  for (let press = 0; press < 90; press++) await page.keyboard.press("Tab");
  await expect(link(page, 330)).toBeFocused();
});
