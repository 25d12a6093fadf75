import { expect, test } from "./support/test";

test("anyone can browse the API's reference, and nothing of it comes from another origin", async ({
  page,
  baseURL,
}) => {
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(baseURL) || faults.push(request.url()));
  await page.context().clearCookies();
  await page.goto("/api-reference");
  await page.locator("#link-host-report").click();
  await expect(page.getByText("New each time the host starts")).toBeVisible();
  expect(faults).toEqual([]);
});
