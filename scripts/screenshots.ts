// Takes the README's pictures from the production build, with the demo fleet and its simulated host.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium, type Page } from "@playwright/test";
import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { addStaff, PASSWORD, startServer } from "@/lib/server/testing/process";
import { findChromium } from "@/lib/testing/machine";

const FOLDER = path.resolve(import.meta.dirname, "../docs/images");

const SCENES: Record<string, (page: Page, api: Api) => Promise<void>> = {
  async admin(page) {
    await page.goto("/vehicles/amb-01");
    await page.getByRole("img", { name: "Ambulance" }).waitFor();
  },
  async designer(page, api) {
    const [taxi] = (await api.models.list({ search: "taxi" })).items;
    await page.goto(`/models/${taxi!.id}`);
    await page.locator("canvas").first().waitFor();
  },
  async support(page) {
    await page.goto("/desk");
    await page
      .getByRole("button", { name: /Ghost in the seat/ })
      .first()
      .click();
    await page.locator("canvas").first().waitFor();
  },
  async sandbox(page) {
    const controls = page.getByRole("group", { name: "Controls" });
    await page.goto("/sandbox?vehicle=aj-2207");
    await controls.getByRole("button", { name: "Driver seat" }).click();
    await controls.getByText("VehicleControlled").waitFor();
    await page.getByRole("listitem", { name: "Bo Lindqvist", exact: true }).getByRole("button").click();
    await controls.getByRole("button", { name: "Passenger seat" }).click();
    await controls.getByText("VehicleControlled").waitFor();
    await page.getByRole("button", { name: "Pause" }).click();
  },
};

/** Shapes arrive and cameras glide, so a picture is taken once the page's canvas or image has stopped changing. */
async function settle(page: Page): Promise<void> {
  const view = page.getByRole("main").getByRole("img").first();
  let before: Buffer | undefined;
  for (let tries = 0; tries < 10; tries++) {
    await page.waitForTimeout(2000);
    const now = await view.screenshot();
    if (before?.equals(now)) return;
    before = now;
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const data = await mkdtemp(path.join(tmpdir(), "motorpool-screenshots-"));
const server = await startServer({ MOTORPOOL_DATA: data, MOTORPOOL_DEMO_HOST: "on" }, ["--demo"]);
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] });
try {
  const cookie = await addStaff(server);
  const context = await browser.newContext({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
  context.setDefaultTimeout(120_000);
  await context.request.post("/api/v1/session", { data: { email: "admin@example.org", password: PASSWORD } });
  for (const name of names) {
    const page = await context.newPage();
    await SCENES[name]!(page, connect({ origin: server.url, headers: { cookie } }));
    await settle(page);
    await page.screenshot({ path: path.join(FOLDER, `${name}.png`) });
    await page.close();
    console.log(`Wrote docs/images/${name}.png`);
  }
} finally {
  await browser.close();
  await server.stop();
  await rm(data, { recursive: true, force: true });
}
