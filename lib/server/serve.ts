import { startBackground } from "./background";
import { addDemo, demoWasAdded } from "./demo/add";
import { OperatorError } from "./errors";
import { holdApp } from "./hold";
import { preparePages } from "./http/pages";
import { listen } from "./http/server";
import { readSettings } from "./settings";
import { firstAdminPath } from "./staff/joining";

export interface ServeOptions {
  port: number;
  host: string;
  data?: string;
  demo?: boolean;
}

/** Serves until told to stop. Sentences for people go to standard output, and the log to standard error. */
export async function serve({ port, host, data, demo }: ServeOptions): Promise<never> {
  const settings = readSettings(process.env, data);
  const toldToStop = new Promise((resolve) => process.once("SIGTERM", resolve).once("SIGINT", resolve));
  console.log(settings.databaseUrl ? "Connecting to PostgreSQL…" : `Opening ${settings.dataFolder}…`);
  const [held, pages] = await Promise.all([holdApp(settings, "server", console.log), preparePages()]);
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
      await addDemo({ app, caller: { id: null, name: "Command line" } });
    }
    const setupPath = await firstAdminPath(app.db);
    const server = await listen(app, pages, host, port);
    const stopBackground = await startBackground(app);
    console.log(`Motorpool is ready at ${server.url}`);
    if (setupPath)
      console.log(
        `Create the first admin with this one-time link:\n\n  ${settings.publicUrl ?? server.url}${setupPath}\n`,
      );

    await toldToStop;
    console.log("Stopping…");
    await stopBackground();
    await server.stop();
  } finally {
    await app.close();
  }
  // Next keeps timers of its own.
  process.exit(0);
}
