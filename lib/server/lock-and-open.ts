import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { openApp, type App } from "./app";
import { checkFolder, markFolder, type FolderUse } from "./core/database/data-folder";
import { NO_SPACE, useReserveIfFull } from "./core/database/disk-space";
import { noRoomToOpen } from "./core/database/embedded";
import { lockFolder, type Holder } from "./core/database/folder-lock";
import { OperatorError } from "./core/errors";
import { newSecret } from "./core/secrets";
import { readSettings, type Settings } from "./core/settings";

const WAIT_MS = 200;

/** Where the fleet is when no command names its folder. */
export function usualFolders(): string[] {
  return [readSettings(process.env).dataFolder, readSettings({}).dataFolder];
}

/** Opens the app, unless a server has its embedded database open: two processes on one folder would corrupt it. */
export async function lockAndOpenApp(
  settings: Settings,
  use: FolderUse,
  say: (step: string) => void,
): Promise<{ app: App } | { server: Holder }> {
  if (settings.databaseUrl) return { app: await openApp(settings, say) };
  const { dataFolder } = settings;
  checkFolder(dataFolder, use, usualFolders());
  useReserveIfFull(dataFolder);

  const { promise: opened, resolve } = deferred<App>();
  const role = use === "serve" ? "server" : "command";
  const held = await holdFolder(dataFolder, role, say, async (request) => (await opened).fetch(request));
  if ("server" in held) return held;
  try {
    markFolder(dataFolder, use);
    const app = await openApp(settings, say);
    const { close } = app;
    resolve(Object.assign(app, { commandToken: held.token, close: () => close().finally(held.release) }));
    return { app };
  } catch (error) {
    held.release();
    throw NO_SPACE.test(String(error)) ? noRoomToOpen(dataFolder) : error;
  }
}

/**
 * Takes a data folder, or returns the server that has it. Another command is waited for. Whoever holds the folder
 * answers commands on a loopback port of its own.
 */
export async function holdFolder(
  dataFolder: string,
  role: Holder["role"],
  say: (step: string) => void,
  answer: (request: Request) => Promise<Response>,
): Promise<{ token: string; release(): void } | { server: Holder }> {
  const listener = createServer({ requestTimeout: 0 }, getRequestListener(answer, { overrideGlobalObjects: false }));
  const release = (): void => void listener.close().closeAllConnections();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address() as AddressInfo;
  const self: Holder = { role, pid: process.pid, port, token: newSecret("mpc_") };

  for (let tries = 0; ; tries++) {
    const holder = await lockFolder(dataFolder, self).catch((error: Error) => {
      release();
      throw NO_SPACE.test(error.message)
        ? noRoomToOpen(dataFolder)
        : new OperatorError(`The data folder ${dataFolder} cannot be used: ${error.message}.`);
    });
    if (holder === self) return { token: self.token, release };
    if (holder.role === "server") {
      release();
      return { server: holder };
    }
    if (tries === 0) say(`Waiting for another command (process ${holder.pid}) to finish with ${dataFolder}…`);
    await sleep(WAIT_MS);
  }
}

function deferred<Value>(): { promise: Promise<Value>; resolve: (value: Value) => void } {
  let resolve!: (value: Value) => void;
  return { promise: new Promise<Value>((settle) => (resolve = settle)), resolve };
}
