// The production build in Chromium, on the large fleet. `--vehicles 10000` uses a smaller one, and `--only list,map`
// runs some of the parts.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { startServer, type Server } from "@/lib/server/testing/process";
import { findChromium } from "@/lib/testing/machine";
import { measureList } from "./pages/list";
import { measureMap } from "./pages/map";
import { measureNavigation, measurePalette } from "./pages/presses";
import { openPage, type Site } from "./pages/site";
import { adminOf, embeddedEnvironment, withApp } from "./support/databases";
import { fillFleet } from "./support/fill-fleet";

// The map is last, because its game servers add to the fleet.
const PARTS: Record<string, (full: Site, tenth: Site) => Promise<void>> = {
  palette: measurePalette,
  navigation: measureNavigation,
  list: measureList,
  map: measureMap,
};
/** It has the 10,000 grants of the long list, and a tenth of it still fills a page. */
const SMALLEST_FLEET = 2000;

const { values: options } = parseArgs({
  options: {
    vehicles: { type: "string", default: "100000" },
    only: { type: "string", default: Object.keys(PARTS).join(",") },
  },
});
const size = Number(options.vehicles);
if (!(size >= SMALLEST_FLEET && size % 100 === 0))
  throw new Error(`--vehicles takes whole hundreds from ${SMALLEST_FLEET}.`);
const asked = options.only.split(",");
if (!asked.every((name) => name in PARTS)) throw new Error(`--only takes some of ${Object.keys(PARTS).join(",")}.`);

const postgres = await startPostgres({ durable: true });
const browser = await chromium.launch({ executablePath: findChromium() });
const servers: Server[] = [];
try {
  const [full, tenth] = [await serve(size), await serve(size / 10)];
  console.log(`PostgreSQL: ${size.toLocaleString("en")} vehicles. Chromium ${browser.version()}`);
  for (const [, measure] of Object.entries(PARTS).filter(([name]) => asked.includes(name))) {
    console.log();
    await measure(full, tenth);
    // A page that is left open would go on working during the next part.
    for (const { page } of [full, tenth]) await page.goto("about:blank");
  }
} finally {
  await browser.close();
  await Promise.all(servers.map((server) => server.stop()));
  await postgres.remove();
}

async function serve(size: number): Promise<Site> {
  const environment = { ...embeddedEnvironment(), DATABASE_URL: await createDatabase(postgres.url) };
  await withApp(environment, ({ db }) => fillFleet(db, size));
  const server = await startServer(environment);
  servers.push(server);
  const { api, headers } = await adminOf(server);
  return { size, api, url: server.url, page: await openPage(browser, server.url, headers.cookie) };
}
