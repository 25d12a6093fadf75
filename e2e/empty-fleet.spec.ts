import { openAsBlob } from "node:fs";
import { readBackup } from "@/lib/server/backup/format";
import { startServer } from "@/lib/server/testing/process";
import { button, confirm, rows, visit } from "./support/pages";
import { createFirstAdmin } from "./support/setup";
import { bareTest as test, expect } from "./support/test";

let server;
test.afterEach(() => server?.stop());

test("an empty fleet says what to do, and Settings adds the demo, backs up and removes it", async ({
  page,
  folder,
}) => {
  server = await startServer({ MOTORPOOL_DATA: folder });
  await createFirstAdmin(page, server, { demo: false });
  const open = (address) => visit(page, server.url + address);
  for (const list of ["characters", "models", "vehicles"]) {
    await open(`/${list}`);
    await expect(page.getByRole("main")).toContainText(`no ${list} yet`);
  }

  await open("/settings");
  await button(page, "Add the demo fleet").click();
  await confirm(page, "Add the demo fleet");
  await open("/vehicles");
  await expect(rows(page, "Vehicles").filter({ hasText: "TAXI-12" })).toBeVisible();

  await open("/settings");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download a backup").click()]);
  let saved = "";
  await readBackup(await openAsBlob(await download.path()), async (_, batch) => void (saved += batch));
  expect(saved.includes("TAXI-12")).toBe(true);

  await button(page, "Remove the demo data").click();
  await confirm(page, "Remove the demo data");
  await open("/vehicles");
  await expect(page.getByRole("main")).toContainText("no vehicles yet");
});
