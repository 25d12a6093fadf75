import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import path from "node:path";

/** The first of these programs in the given folders or on the PATH. */
export function findProgram(names: string[], firstIn: string[] = []): string | undefined {
  const folders = [...firstIn, ...(process.env.PATH ?? "").split(path.delimiter)];
  const ending = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name + ending))).find(existsSync);
}

/** The headless shell has no window to draw, and runs the tests in two thirds of the time. */
export function findChromium(): string | undefined {
  return (
    process.env.CHROMIUM ?? findProgram(["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"])
  );
}

const DEBIAN = "/usr/lib/postgresql";
const versioned = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => path.join(DEBIAN, version, "bin")) : [];
export const INITDB = findProgram(["initdb"], versioned);

/** Under CI a server is required, so that its tests cannot go quiet. */
export const postgresIsMissing = !INITDB && !process.env.CI;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
