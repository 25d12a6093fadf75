import { expect, test } from "./support/test";

test("anyone can browse the API's reference, and nothing of it comes from another origin", async ({ page, baseURL }) => {
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(baseURL) || faults.push(request.url()));
  await page.context().clearCookies();
  await page.goto("/api-reference");
  await page.screenshot({path:"/tmp/lead/a0.png"});
  await page.locator("#link-host-report").click();
  await expect(page.getByText("New each time the host starts")).toBeVisible();
  await page.screenshot({path:"/tmp/lead/a1.png"});
  await page.emulateMedia({colorScheme:"dark"}); await page.setViewportSize({width:375,height:740}); await page.waitForTimeout(1000);
  await page.screenshot({path:"/tmp/lead/a2.png"});
  expect(faults).toEqual([]);
});
