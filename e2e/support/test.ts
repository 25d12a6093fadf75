import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test as base, type BrowserContext, type Page } from "@playwright/test";
import type { Role } from "@/lib/access/roles";
import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { startPostgres } from "@/lib/server/testing/postgres-server";
import { addStaff, startServer, type Server } from "@/lib/server/testing/process";
import { postgresIsMissing } from "@/lib/testing/machine";

export { expect } from "@playwright/test";

const NAMES = { admin: "Avery Quinn", designer: "Dana Whitlock", support: "Sam Iversen" };

export async function useSession(context: BrowserContext, url: string, cookie: string) {
  await context.addCookies(
    cookie.split("; ").map((pair) => ({ name: pair.split("=")[0], value: pair.slice(pair.indexOf("=") + 1), url })),
  );
}

async function withFolder(use: (folder: string) => Promise<void>) {
  const folder = await mkdtemp(path.join(tmpdir(), "motorpool-e2e-"));
  await use(folder);
  await rm(folder, { recursive: true, force: true });
}

/** For tests that start servers of their own, with `folder` for the data. Nobody is signed in. */
export const bareTest = base.extend<{ folder: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: ({}, use) => withFolder(use),
});

interface Demo {
  server: Server;
  cookieOf(role: Role): Promise<string>;
}

/**
 * For tests on the demo fleet, without its simulated host. They share one server, so a test makes the rows that it
 * changes. `page` is signed in as an admin, or as `test.use({ role })` says; `api` is always an admin's.
 */
export const test = bareTest.extend<{ role: Role; api: Api; pageAs: (role: Role) => Promise<Page> }, { demo: Demo }>({
  role: ["admin", { option: true }],

  demo: [
    // eslint-disable-next-line no-empty-pattern -- As above.
    ({}, use) =>
      withFolder(async (folder) => {
        // A server is quicker. Tests that start their own Motorpool use the embedded database.
        const postgres = postgresIsMissing ? undefined : await startPostgres();
        const server = await startServer({ MOTORPOOL_DATA: folder, DATABASE_URL: postgres?.url ?? "" }, ["--demo"]);
        const cookies: Partial<Record<Role, Promise<string>>> = {};
        await use({ server, cookieOf: (role) => (cookies[role] ??= addStaff(server, role, NAMES[role])) });
        await server.stop();
        await postgres?.remove();
      }),
    { scope: "worker", timeout: 180_000 },
  ],

  baseURL: ({ demo }, use) => use(demo.server.url),

  context: async ({ context, demo, role }, use) => {
    await useSession(context, demo.server.url, await demo.cookieOf(role));
    await use(context);
  },

  api: async ({ demo }, use) =>
    use(connect({ origin: demo.server.url, headers: { cookie: await demo.cookieOf("admin") } })),

  /** A page in another browser. */
  pageAs: async ({ browser, demo }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (role) => {
      const context = await browser.newContext({ baseURL: demo.server.url });
      contexts.push(context);
      await useSession(context, demo.server.url, await demo.cookieOf(role));
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});
