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

/**
 * Opens the app, unless a server has its embedded database open: two processes on one folder would corrupt it.
 * Another command is waited for. Whoever holds the folder answers commands on a loopback port of its own.
 */
export async function lockAndOpenApp(
  settings: Settings,
  use: FolderUse,
  say: (step: string) => void,
): Promise<{ app: App } | { server: Holder }> {
  if (settings.databaseUrl) return { app: await openApp(settings, say) };
  const { dataFolder } = settings;
  checkFolder(dataFolder, use, [readSettings(process.env).dataFolder, readSettings({}).dataFolder]);
  useReserveIfFull(dataFolder);

  const { promise: opened, resolve } = deferred<App>();
  const commandServer = createServer(
    { requestTimeout: 0 },
    getRequestListener(async (request) => (await opened).fetch(request), { overrideGlobalObjects: false }),
  );
  const stopListening = (): void => void commandServer.close().closeAllConnections();
  await once(commandServer.listen(0, "127.0.0.1"), "listening");
  const role = use === "serve" ? "server" : "command";
  const self: Holder = {
    role,
    pid: process.pid,
    port: (commandServer.address() as AddressInfo).port,
    token: newSecret("mpc_"),
  };

  try {
    for (let tries = 0; ; tries++) {
      const holder = await lockFolder(dataFolder, self).catch((error: Error) => {
        throw new OperatorError(`The data folder ${dataFolder} cannot be used: ${error.message}.`);
      });
      if (holder === self) break;
      if (holder.role === "server") {
        stopListening();
        return { server: holder };
      }
      if (tries === 0) say(`Waiting for another command (process ${holder.pid}) to finish with ${dataFolder}…`);
      await sleep(WAIT_MS);
    }
    markFolder(dataFolder, use);
    const app = await openApp(settings, say);
    const { close } = app;
    resolve(Object.assign(app, { commandToken: self.token, close: () => close().finally(stopListening) }));
    return { app };
  } catch (error) {
    stopListening();
    throw NO_SPACE.test(String(error)) ? noRoomToOpen(dataFolder) : error;
  }
}

function deferred<Value>(): { promise: Promise<Value>; resolve: (value: Value) => void } {
  let resolve!: (value: Value) => void;
  return { promise: new Promise<Value>((settle) => (resolve = settle)), resolve };
}
