import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { openApp } from "@/lib/server/app";
import { readSettings } from "@/lib/server/core/settings";
import { startPostgres } from "./postgres-server";

declare module "vitest" {
  interface ProvidedContext {
    /** Holds every test's data folder. In `template` is a migrated one to copy, since a new one takes seconds. */
    scratch: string;
    /** Set when tests run on a PostgreSQL server. */
    postgresUrl: string | undefined;
  }
}

/** Prepares the database that a project of service tests runs on. */
export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const scratch = await mkdtemp(path.join(tmpdir(), "motorpool-test-"));
  const server = project.name === "postgres" ? await startPostgres() : undefined;
  if (!server) await (await openApp(readSettings({}, path.join(scratch, "template")))).close();
  project.provide("scratch", scratch);
  project.provide("postgresUrl", server?.url);
  return async () => {
    await server?.remove();
    await rm(scratch, { recursive: true, force: true });
  };
}
