import { startBackground } from "./background";
import { hasDatabase } from "./core/database/data-folder";
import { addDemo, demoWasAdded } from "./demo/add";
import { OperatorError } from "./core/errors";
import { announceInstance } from "./core/instances";
import { lockAndOpenApp } from "./lock-and-open";
import { preparePages } from "./http/pages";
import { listen } from "./http/server";
import { readSettings } from "./core/settings";
import { firstAdminPath } from "./staff/first-admin";

export interface ServeOptions {
  port: number;
  host: string;
  data?: string;
  demo?: boolean;
}

const GRACE_MS = 10_000;
/** Windows ends a process about five seconds after its console closes. */
const HANG_UP_GRACE_MS = 2000;

/** Resolves to how long requests under way may take. */
function stopSignal(): Promise<number> {
  // A terminal that has gone fails every write, which must not end the server before its database is closed.
  for (const output of [process.stdout, process.stderr]) output.removeAllListeners("error").on("error", () => {});
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT", "SIGBREAK"]) process.once(signal, () => resolve(GRACE_MS));
    // Both the terminal and its shell may send this one.
    process.on("SIGHUP", () => resolve(HANG_UP_GRACE_MS));
  });
}

/** Serves until told to stop. Sentences for people go to standard output, and the log to standard error. */
export async function serve({ port, host, data, demo }: ServeOptions): Promise<never> {
  const settings = readSettings(process.env, data);
  const isNew = !settings.databaseUrl && !hasDatabase(settings.dataFolder);
  const toldToStop = stopSignal();
  console.log(settings.databaseUrl ? "Connecting to PostgreSQL…" : `Opening ${settings.dataFolder}…`);
  const [held, pages] = await Promise.all([lockAndOpenApp(settings, "serve", console.log), preparePages()]);
  if ("server" in held) {
    throw new OperatorError(
      `Another Motorpool server (process ${held.server.pid}) is already using ${settings.dataFolder}. Stop it, choose another folder with --data, or set DATABASE_URL to run several.`,
    );
  }

  const { app } = held;
  globalThis.motorpoolApi = app.fetch;
  try {
    if (demo && !(await demoWasAdded(app.db))) {
      console.log("Adding the demo fleet…");
      await addDemo({ store: app.store, caller: { id: null, name: "Command line" } });
    }
    const setupPath = await firstAdminPath(app.db);
    const server = await listen(app, pages, host, port);
    const stopBackground = await startBackground(app);
    const withdraw = await announceInstance(app.store, server.url, settings);
    console.log(`Motorpool is ready at ${server.url}`);
    if (isNew)
      console.log(
        `This is a NEW fleet: there was no database in ${settings.dataFolder}. For an existing one, stop and name its folder with --data.`,
      );
    if (setupPath)
      console.log(
        `Create the first admin with this one-time link:\n\n  ${settings.publicUrl ?? server.url}${setupPath}\n`,
      );

    const graceMs = await toldToStop;
    console.log("Stopping…");
    const withdrawn = withdraw();
    await stopBackground();
    await server.stop(graceMs);
    await withdrawn;
  } finally {
    await app.close();
  }
  // Next keeps timers of its own.
  process.exit(0);
}
