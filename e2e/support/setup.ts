import { expect, type Page } from "@playwright/test";
import { PASSWORD, type Server } from "@/lib/server/testing/process";
import { expectAccessible } from "./accessibility";
import { button, visit } from "./pages";

/** Follows the link that a new server prints. */
export async function createFirstAdmin(page: Page, server: Server, { demo }: { demo: boolean }) {
  await expect.poll(server.output).toContain("/setup?");
  await visit(page, /\S+\/setup\?\S+/.exec(server.output())![0]);
  await expectAccessible(page);
  await page.getByLabel("Name").fill("Avery Quinn");
  await page.getByLabel("Email").fill("avery@example.org");
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await expect(page.getByLabel("Start with the demo fleet")).toBeChecked();
  await page.getByLabel("Start with the demo fleet").setChecked(demo);
  await button(page, "Create admin").click();
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible({ timeout: 120_000 });
}
