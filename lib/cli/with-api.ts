import { API_PREFIX, connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { newFolderWarning } from "@/lib/server/core/database/data-folder";
import { lockAndOpenApp } from "@/lib/server/lock-and-open";
import { readSettings } from "@/lib/server/core/settings";
import type { DataOptions } from "./options";

export interface Session {
  api: Api;
  /** The body of a download, as it arrives. */
  download(route: string): Promise<ReadableStream<Uint8Array>>;
  publicUrl: string | undefined;
}

export interface Needs {
  /** Leave it out only for what can come before a first start. That makes the database, and says so. */
  mustExist?: boolean;
  /** The command brings a whole fleet, so any folder will do. */
  restores?: boolean;
}

/** Runs a command against the API: that of the server which holds the data folder, or else one opened here. */
export async function withApi<Result>(
  { data, mustExist, restores }: DataOptions & Needs,
  run: (session: Session) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings({ MOTORPOOL_LOG: "error", ...process.env }, data);
  const held = await lockAndOpenApp(settings, restores ? "restore" : mustExist ? "existing" : "set-up", console.error);
  const warning = !settings.databaseUrl && newFolderWarning(settings.dataFolder);
  // After all else that the command prints, where it cannot scroll away.
  if (warning) process.once("exit", () => console.error(`\n${warning}`));
  const { origin, token, send } =
    "app" in held
      ? {
          origin: "http://motorpool",
          token: held.app.commandToken,
          send: (request: Request) => held.app.fetch(request),
        }
      : {
          origin: `http://127.0.0.1:${held.server.port}`,
          token: held.server.token,
          send: (request: Request) => fetch(request),
        };
  const headers = { authorization: `Bearer ${token}` };

  async function download(route: string): Promise<ReadableStream<Uint8Array>> {
    const response = await send(new Request(origin + API_PREFIX + route, { headers }));
    if (!response.ok) throw new Error(((await response.json()) as { message: string }).message);
    return response.body!;
  }

  try {
    return await run({ api: connect({ origin, headers, fetch: send }), download, publicUrl: settings.publicUrl });
  } finally {
    if ("app" in held) await held.app.close();
  }
}
