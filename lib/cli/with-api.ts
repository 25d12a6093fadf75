import { existsSync } from "node:fs";
import path from "node:path";
import { API_PREFIX, connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { holdApp } from "@/lib/server/hold";
import { readSettings } from "@/lib/server/settings";
import type { DataOptions } from "./options";

export interface Session {
  api: Api;
  /** The body of a download, as it arrives. */
  download(route: string): Promise<ReadableStream<Uint8Array>>;
  publicUrl: string | undefined;
}

/** Runs a command against the API: that of the server which holds the data folder, or else one opened here. */
export async function withApi<Result>(
  { data, mustExist }: DataOptions & { mustExist?: boolean },
  run: (session: Session) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings({ MOTORPOOL_LOG: "error", ...process.env }, data);
  // A mistyped folder must not pass for an empty fleet.
  if (mustExist && !settings.databaseUrl && !existsSync(path.join(settings.dataFolder, "database"))) {
    throw new Error(
      `There is no database in ${settings.dataFolder}. Name its folder with --data, or set DATABASE_URL.`,
    );
  }
  const held = await holdApp(settings, "command", console.error);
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
