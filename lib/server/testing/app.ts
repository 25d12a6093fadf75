import { randomUUID } from "node:crypto";
import { cp } from "node:fs/promises";
import path from "node:path";
import { afterAll, inject } from "vitest";
import type { Role } from "@/lib/access/roles";
import { API_PREFIX, connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { openApp, type App } from "@/lib/server/app";
import { readSettings } from "@/lib/server/core/settings";
import { createDatabase } from "./postgres-server";
import { PASSWORD, signIn, type Environment } from "./process";
import type {} from "./setup";

export interface Client {
  api: Api;
  /** A plain request with the same credentials, to a path below `/api/v1`. */
  fetch(route: string, init?: RequestInit): Promise<Response>;
}

export interface TestApp extends Client {
  app: App;
  /** Give it to `openTestApp` for a second instance, or to `startServer` and `motorpool`. */
  environment: Environment;
  /** With a host's key or an API token, or with these headers alone. */
  clientWith(credentials: string | Record<string, string>): Client;
  /** A new member of staff, signed in. */
  staff(...roles: Role[]): Promise<Client & { id: string; email: string }>;
}

/** An empty database of the kind that this project of tests runs on. */
export async function newDatabase(): Promise<Environment> {
  const folder = path.join(inject("scratch"), randomUUID());
  const serverUrl = inject("postgresUrl");
  if (serverUrl) return { MOTORPOOL_DATA: folder, DATABASE_URL: await createDatabase(serverUrl) };
  await cp(path.join(inject("scratch"), "template"), folder, { recursive: true });
  return { MOTORPOOL_DATA: folder };
}

/** The whole API without sockets or pages. Its own `api` and `fetch` are an admin's. Close `app` when done. */
export async function openTestApp(given?: Environment): Promise<TestApp> {
  const environment = given ?? (await newDatabase());
  const app = await openApp(readSettings({ MOTORPOOL_LOG: "error", MOTORPOOL_DEMO_HOST: "off", ...environment }));
  const origin = "http://motorpool";

  function clientWith(credentials: string | Record<string, string>): Client {
    const headers = typeof credentials === "string" ? { authorization: `Bearer ${credentials}` } : credentials;
    return {
      api: connect({ origin, headers, fetch: (request) => app.fetch(request) }),
      fetch: (route, init) =>
        app.fetch(new Request(origin + API_PREFIX + route, { ...init, headers: { ...headers, ...init?.headers } })),
    };
  }

  const admin = clientWith(app.commandToken);
  return {
    ...admin,
    app,
    environment,
    clientWith,
    async staff(...roles) {
      const { id, email } = await admin.api.staff.admit({
        email: `${randomUUID()}@example.org`,
        name: `Test ${roles.join(" ")}`,
        roles,
        password: PASSWORD,
      });
      return { id, email, ...clientWith({ cookie: await signIn(origin, email, (request) => app.fetch(request)) }) };
    },
  };
}

/** One app for a whole file: `const { api } = await testApp();` at its top. */
export async function testApp(): Promise<TestApp> {
  const opened = await openTestApp();
  afterAll(() => opened.app.close());
  return opened;
}
