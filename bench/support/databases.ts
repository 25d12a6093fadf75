import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { openApp, type App } from "@/lib/server/app";
import { readSettings } from "@/lib/server/core/settings";
import { addStaff, type Environment, type Server } from "@/lib/server/testing/process";

/** For the embedded database, in a folder that goes when the benchmark ends. */
export function embeddedEnvironment(): Environment {
  const folder = mkdtempSync(path.join(tmpdir(), "motorpool-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return { MOTORPOOL_DATA: folder };
}

/** Opens the database in this process. No server may have an embedded one open meanwhile. */
export async function withApp<Result>(environment: Environment, use: (app: App) => Promise<Result>): Promise<Result> {
  const app = await openApp(readSettings({ MOTORPOOL_LOG: "error", ...environment }));
  return use(app).finally(() => app.close());
}

export async function adminOf(server: Server): Promise<{ api: Api; headers: { cookie: string } }> {
  const headers = { cookie: await addStaff(server) };
  return { api: connect({ origin: server.url, headers }), headers };
}
