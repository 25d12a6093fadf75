import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { link, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import path from "node:path";

/** The process that has a data folder open, and the loopback port on which it answers other commands. */
export interface Holder {
  role: "server" | "command";
  pid: number;
  port: number;
  token: string;
}

/**
 * Takes a data folder for `self`, which must already be listening, or returns who has it.
 *
 * A lock holds while its process lives and its port answers, so none is ever released or left stale. Each holder
 * links the next numbered file into place, which only one of any racing processes can do.
 */
export async function lockFolder(dataFolder: string, self: Holder): Promise<Holder> {
  const locks = path.join(dataFolder, "lock");
  await mkdir(locks, { recursive: true, mode: 0o700 });
  const claim = path.join(locks, randomUUID());
  await writeFile(claim, JSON.stringify(self), { mode: 0o600 });
  try {
    for (;;) {
      const latest = Math.max(0, ...(await numbersIn(locks)));
      const holder = await readHolder(path.join(locks, String(latest)));
      if (holder?.token === self.token) {
        for (const older of await numbersIn(locks))
          if (older < latest) await rm(path.join(locks, String(older)), { force: true });
        return self;
      }
      if (holder && holder.port !== self.port && (await isAlive(holder))) return holder;
      await link(claim, path.join(locks, String(latest + 1))).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "EEXIST") throw error;
      });
    }
  } finally {
    await rm(claim);
  }
}

async function numbersIn(locks: string): Promise<number[]> {
  return (await readdir(locks)).filter((name) => /^\d+$/.test(name)).map(Number);
}

/** A file that is gone, or that a power cut left empty, names no holder. */
function readHolder(file: string): Promise<Holder | null> {
  return readFile(file, "utf8")
    .then((text) => JSON.parse(text) as Holder)
    .catch(() => null);
}

/** Either a process id or a port may be reused after a restart, but hardly both. */
async function isAlive({ pid, port }: Holder): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ESRCH") return false;
  }
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
