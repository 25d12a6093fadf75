import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { freePort, INITDB } from "@/lib/testing/machine";

export interface PostgresServer {
  /** Of its maintenance database. */
  url: string;
  start(): Promise<void>;
  stop(): Promise<void>;
  /** Stops it and deletes its files. */
  remove(): Promise<void>;
}

/** PostgreSQL refuses to run as root. */
async function run(program: string, ...args: string[]): Promise<void> {
  const command = [path.join(path.dirname(INITDB!), program), ...args];
  const [first, ...rest] = process.getuid?.() === 0 ? ["runuser", "-u", "postgres", "--", ...command] : command;
  await promisify(execFile)(first!, rest, { cwd: tmpdir() });
}

/** A throwaway server on loopback. Tests do not wait for the disk; benchmarks ask for a `durable` one. */
export async function startPostgres({ durable = false } = {}): Promise<PostgresServer> {
  if (!INITDB) throw new Error("This needs PostgreSQL's initdb and pg_ctl, which were not found. Install the server.");
  const folder = await mkdtemp(path.join(tmpdir(), "motorpool-postgres-"));
  if (process.getuid?.() === 0) await promisify(execFile)("chown", ["postgres", folder]);
  const data = path.join(folder, "data");
  const port = await freePort();
  await run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C.UTF-8", data);

  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=${durable ? "on" : "off"}`;
  const server: PostgresServer = {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    start: () => run("pg_ctl", "start", "--wait", "-D", data, "-l", path.join(folder, "log"), "-o", options),
    stop: () => run("pg_ctl", "stop", "--wait", "-D", data, "--mode=fast"),
    remove: () => server.stop().finally(() => rm(folder, { recursive: true })),
  };
  await server.start();
  return server;
}

/** An empty database on that server, as a value for DATABASE_URL. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const name = `motorpool_${randomUUID().replaceAll("-", "")}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  return new URL(`/${name}`, serverUrl).href;
}
