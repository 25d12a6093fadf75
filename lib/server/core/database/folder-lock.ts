import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { link, mkdir, readdir, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import path from "node:path";

/** The process that has a data folder open, and the loopback port on which it answers other commands. */
export interface Holder {
  role: "server" | "command";
  pid: number;
  port: number;
  token: string;
}

interface Folder {
  path: string;
  inode: string;
}

/** A lock names its folder, because a copy of the folder has the lock too. */
type Lock = Holder & { folder?: Folder };

/**
 * Takes a data folder for `self`, which must already be listening, or returns who has it.
 *
 * A lock holds while its process lives and its port answers, so none is ever released or left stale. Each holder
 * links the next numbered file into place, which only one of any racing processes can do.
 */
export async function lockFolder(dataFolder: string, self: Holder): Promise<Holder> {
  const locks = path.join(dataFolder, "lock");
  await mkdir(locks, { recursive: true, mode: 0o700 });
  const { dev, ino } = await stat(locks, { bigint: true });
  const folder: Folder = { path: await realpath(locks), inode: `${dev}:${ino}` };
  const claim = path.join(locks, randomUUID());
  try {
    for (;;) {
      const latest = Math.max(0, ...(await numbersIn(locks)));
      const holder = await readHolder(path.join(locks, String(latest)));
      if (holder?.token === self.token) {
        for (const older of await numbersIn(locks))
          if (older < latest) await rm(path.join(locks, String(older)), { force: true });
        return self;
      }
      if (holder && holder.port !== self.port && !isCopied(holder, folder) && (await isAlive(holder))) return holder;
      // Written only now, so that a command can reach its server on a full disk, and anew, since links share content.
      await rm(claim, { force: true });
      await writeFile(claim, JSON.stringify({ ...self, folder } satisfies Lock), { mode: 0o600 });
      await link(claim, path.join(locks, String(latest + 1))).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "EEXIST") throw error;
      });
    }
  } finally {
    await rm(claim, { force: true });
  }
}

/** A moved folder keeps its inode, and one on a network drive its path. Only a copy has neither. */
function isCopied({ folder: locked }: Lock, folder: Folder): boolean {
  return locked !== undefined && locked.path !== folder.path && locked.inode !== folder.inode;
}

async function numbersIn(locks: string): Promise<number[]> {
  return (await readdir(locks)).filter((name) => /^\d+$/.test(name)).map(Number);
}

/** A file that is gone, or that a power cut left empty, names no holder. */
function readHolder(file: string): Promise<Lock | null> {
  return readFile(file, "utf8")
    .then((text) => JSON.parse(text) as Lock)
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
