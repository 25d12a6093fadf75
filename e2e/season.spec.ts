import { existsSync } from "node:fs";
import { startServer } from "@/lib/server/testing/process";
import { expectAccessible } from "./support/accessibility";
import { button, confirm, visit } from "./support/pages";
import { createFirstAdmin } from "./support/setup";
import { bareTest as test, expect } from "./support/test";

let server;
test.afterEach(() => server?.stop());

test("a new season is previewed, clears the fleet, and names the way back", async ({ page, folder }) => {
  server = await startServer({ MOTORPOOL_DATA: folder });
  await createFirstAdmin(page, server, { demo: true });
  const open = (address) => visit(page, server.url + address);
  const earlier = new Date().toISOString();

  await open("/settings");
  await button(page, "Start a new season").click();
  await expect(page.getByRole("dialog", { name: "Start season 2?" })).toContainText(/vehicles25.*5 groups will stay/);
  await expectAccessible(page);
  await confirm(page, "Back up and clear");
  const backup = page.getByRole("main").getByText(/before-season\.backup\.gz$/);
  expect(existsSync(await backup.innerText())).toBe(true);

  await open("/vehicles");
  await expect(page.getByRole("main")).toContainText("no vehicles yet");
  await open(`/explain?character=ada-okafor&vehicle=taxi-12&at=${earlier}`);
  await expect(page.getByRole("main")).toContainText("That time lies in an earlier season");
});
