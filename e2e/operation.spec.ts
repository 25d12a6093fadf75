import { spawn } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { connect } from "@/lib/api/connect";
import { addStaff, startServer } from "@/lib/server/testing/process";
import { expectAccessible } from "./support/accessibility";
import { button, visit } from "./support/pages";
import { bareTest as test, expect, useSession } from "./support/test";

let server, terminal;
test.afterEach(async () => {
  terminal?.kill();
  await server?.stop();
});

test("a failed copy is shown and mended, and a command runs as it is shown", async ({ page, context, folder }) => {
  const copies = path.join(folder, "other drive");
  server = await startServer({ MOTORPOOL_DATA: path.join(folder, "data"), MOTORPOOL_BACKUP_COPIES: copies });
  const cookie = await addStaff(server);
  await useSession(context, server.url, cookie);
  const api = connect({ origin: server.url, headers: { cookie } });
  // The first is due already, and this spares the minute until it is looked at.
  await api.backups.retry();

  await visit(page, `${server.url}/settings`);
  const backup = page.getByRole("region", { name: "Backup" });
  await expect(backup.getByRole("alert")).toContainText(`${copies} is missing`);
  await expectAccessible(page);
  mkdirSync(copies);
  await button(page, "Try again").click();
  await expect(backup.getByRole("alert")).toBeHidden();
  await expect(backup).toContainText(path.join(copies, readdirSync(copies)[0]));

  await visit(page, `${server.url}/hosts`);
  await button(page, "Register a game server").first().click();
  await page.getByLabel("Name").fill("Main");
  await button(page, "Make key").click();
  const shown = await page.getByText(/ host --url /).innerText();
  terminal = spawn(`exec ${shown}`, { shell: true, cwd: copies, env: { PATH: path.dirname(process.execPath) } });
  await expect.poll(async () => (await api.hosts.list({})).items[0].age, { timeout: 60_000 }).not.toBeNull();
});
