import { existsSync, realpathSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import path from "node:path";
import { commandLine, type Invocation } from "@/lib/api/commands";
import { PACKAGE_ROOT } from "./package";
import type { Settings } from "./settings";

type Fleet = Pick<Settings, "databaseUrl" | "dataFolder">;
type Process = Pick<NodeJS.Process, "env" | "execArgv" | "execPath" | "pid" | "platform">;

const SCRIPT = path.join(PACKAGE_ROOT, "bin", "motorpool.js");

/** One word for the shell. Double quotes are the only ones that both cmd and PowerShell know. */
function quoted(word: string, platform = process.platform): string {
  if (platform === "win32") return /^[\w.:\\/=-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w.:/=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** npm and npx put `node_modules/.bin` on the PATH only for what they start, so a new terminal does not have it. */
function isOnPath(name: string, file: string, { env }: Process): boolean {
  const folders = (env.PATH ?? "").split(path.delimiter).filter((folder) => !folder.includes("node_modules"));
  const found = folders.map((folder) => path.join(folder, name)).find((candidate) => existsSync(candidate));
  return found !== undefined && realpathSync(found) === realpathSync(file);
}

function envFiles({ execArgv }: Process): string[] {
  return execArgv.flatMap((option, at) => {
    const found = /^--env-file(?:-if-exists)?(?:=(.*))?$/.exec(option);
    return found ? `--env-file=${path.resolve(found[1] ?? execArgv[at + 1]!)}` : [];
  });
}

/** A service has a user of its own, and a command run as another would leave files that it cannot write. */
function asServiceUser({ env, pid }: Process): string[] {
  const isService = env.SYSTEMD_EXEC_PID === String(pid) || env.SUDO_USER !== undefined;
  return isService ? ["sudo", "-u", userInfo().username] : [];
}

/** How this process was started, put so that it works from any folder of a new terminal. */
export function invocationOf(fleet?: Fleet, self: Process = process): Invocation {
  const line = (...words: string[]): string => words.map((word) => quoted(word, self.platform)).join(" ");
  const fleetOptions = fleet && !fleet.databaseUrl ? line("--data", fleet.dataFolder) : "";
  const image = self.env.MOTORPOOL_IMAGE;
  if (image) {
    return {
      tool: `docker run --rm --init --network host --user "$(id -u):$(id -g)" -v "$PWD:/work" -w /work ${line(image)}`,
      // A container's host name is its id.
      fleet: line("docker", "exec", "-i", hostname(), "motorpool"),
      fleetOptions,
      needsDatabaseUrl: false,
    };
  }

  // PowerShell takes a quoted path for text, and not for a program.
  const node = self.platform === "win32" || isOnPath("node", self.execPath, self) ? "node" : self.execPath;
  const tool = isOnPath("motorpool", SCRIPT, self) ? line("motorpool") : line(node, SCRIPT);
  const [sudo, files] = [asServiceUser(self), envFiles(self)];
  return {
    tool,
    // sudo has a PATH of its own.
    fleet: sudo.length + files.length > 0 ? line(...sudo, sudo[0] ? self.execPath : node, ...files, SCRIPT) : tool,
    fleetOptions,
    needsDatabaseUrl: Boolean(fleet?.databaseUrl) && files.length === 0,
  };
}

/** For a message: `command("restore FILE", settings)`. */
export function command(words: string, fleet?: Fleet): string {
  return commandLine(invocationOf(fleet), words);
}
