import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { findProgram, freePort } from "@/lib/testing/machine";

export const PGBOUNCER = findProgram(["pgbouncer"], ["/usr/sbin"]);

/** PgBouncer in session mode, otherwise as it comes, in front of one database. Returns the URL to use instead. */
export async function startPgBouncer(databaseUrl: string): Promise<{ url: string; stop(): Promise<void> }> {
  const url = new URL(databaseUrl);
  const port = await freePort();
  const folder = await mkdtemp(path.join(tmpdir(), "motorpool-pgbouncer-"));
  const config = path.join(folder, "pgbouncer.ini");
  await writeFile(
    config,
    `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = session
`,
  );
  // It refuses to run as root, and reads its configuration before it changes user.
  const child = spawn(PGBOUNCER!, [...(process.getuid?.() === 0 ? ["--user", "nobody"] : []), config]);
  const closed = once(child, "close").finally(() => rm(folder, { recursive: true }));
  let log = "";
  await new Promise((ready, failed) => {
    child.stderr.on("data", (chunk) => (log += String(chunk)).includes("process up") && ready(null));
    closed.then(() => failed(new Error(`PgBouncer ended:\n${log}`)), failed);
  });
  url.port = String(port);
  return {
    url: url.href,
    async stop() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
