// The built command in a process of its own, for tests and benchmarks.
import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import type { Role } from "@/lib/access/roles";

export type Environment = Record<string, string>;

export const PASSWORD = "correct horse battery";
const COMMAND = path.resolve(import.meta.dirname, "../../../bin/motorpool.js");
const OUTPUT_KEPT = 200_000;

export function spawnMotorpool(args: string[], environment: Environment = {}): ChildProcessWithoutNullStreams {
  // The developer's own database must never be the one under test.
  const env = { ...process.env, DATABASE_URL: "", MOTORPOOL_URL: "", MOTORPOOL_DEMO_HOST: "off", ...environment };
  return spawn(process.execPath, [COMMAND, ...args], { env });
}

/** Runs a command to its end. */
export async function motorpool(
  args: string[],
  environment?: Environment,
  input = "",
): Promise<{ status: number | null; stdout: string; stderr: string }> {
  const child = spawnMotorpool(args, environment);
  child.stdin.end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status: child.exitCode, stdout, stderr };
}

export interface Server {
  url: string;
  pid: number;
  environment: Environment;
  /** The end of what it has printed and logged. */
  output(): string;
  /** Resolves to its exit status. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Serves on a free port, unless `args` name one. The environment needs MOTORPOOL_DATA or DATABASE_URL. */
export function startServer(environment: Environment, args: string[] = []): Promise<Server> {
  return whenReady(spawnMotorpool(["serve", "--port", "0", ...args], environment), environment);
}

export function whenReady(child: ChildProcessWithoutNullStreams, environment: Environment): Promise<Server> {
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  const closed = once(child, "close").finally(() => process.off("exit", kill));
  let output = "";
  const keep = (chunk: Buffer): string => (output = (output + String(chunk)).slice(-OUTPUT_KEPT));
  child.stderr.on("data", keep);

  async function stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    child.kill(signal);
    await closed;
    return child.exitCode;
  }

  return new Promise((resolve, reject) => {
    void closed.then(() => reject(new Error(`The server ended:\n${output}`)));
    child.stdout.on("data", (chunk: Buffer) => {
      const url = /ready at (\S+)\n/.exec(keep(chunk))?.[1];
      if (url) resolve({ url, pid: child.pid!, environment, output: () => output, stop });
    });
  });
}

/** Adds a member of staff with `PASSWORD`, and returns their session as a Cookie header. */
export async function addStaff(
  { url, environment }: Server,
  role: Role = "admin",
  name = "Avery Quinn",
): Promise<string> {
  const email = `${role}@example.org`;
  const { status, stderr } = await motorpool(
    ["user", "add", email, "--name", name, "--role", role, "--password-stdin"],
    environment,
    PASSWORD,
  );
  if (status !== 0) throw new Error(stderr);
  return signIn(url, email);
}

export async function signIn(
  origin: string,
  email: string,
  send: (request: Request) => Promise<Response> = fetch,
): Promise<string> {
  const body = JSON.stringify({ email, password: PASSWORD });
  const response = await send(
    new Request(`${origin}/api/v1/session`, { method: "POST", headers: { "content-type": "application/json" }, body }),
  );
  if (!response.ok) throw new Error(await response.text());
  return response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}
