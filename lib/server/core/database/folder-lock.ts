import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdir, readdir, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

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

const CLAIM = ".claim";
const WRITE_MS = 10;

/**
 * Takes a data folder for `self`, which must already be listening, or returns who has it.
 *
 * A lock holds while its process lives and its port answers, so none is ever released or left stale. Each holder
 * creates the next numbered file, which only one of any racing processes can do.
 */
export async function lockFolder(dataFolder: string, self: Holder): Promise<Holder> {
  const locks = path.join(dataFolder, "lock");
  await mkdir(locks, { recursive: true, mode: 0o700 });
  const { dev, ino } = await stat(locks, { bigint: true });
  const folder: Folder = { path: await realpath(locks), inode: `${dev}:${ino}` };
  const read = (name: string | number): Promise<Lock | null> => readHolder(path.join(locks, String(name)));
  const isRival = async (lock: Lock | null): Promise<boolean> =>
    lock !== null && lock.port !== self.port && !isCopied(lock, folder) && (await isAlive(lock));

  async function isAnyoneWriting(): Promise<boolean> {
    for (const name of await readdir(locks)) if (name.endsWith(CLAIM) && (await isRival(await read(name)))) return true;
    return false;
  }

  for (;;) {
    const latest = Math.max(0, ...(await numbersIn(locks)));
    let holder = await read(latest);
    if (!holder) {
      if (await isAnyoneWriting()) {
        await sleep(WRITE_MS);
        continue;
      }
      // Its writer may have finished just now.
      holder = await read(latest);
    }
    if (holder?.token === self.token) {
      for (const older of await numbersIn(locks))
        if (older < latest) await rm(path.join(locks, String(older)), { force: true });
      return self;
    }
    if (await isRival(holder)) return holder!;
    // Nothing is written until now, so that a command can reach its server on a full disk.
    await create(path.join(locks, String(latest + 1)), { ...self, folder });
  }
}

/**
 * Without hard links, which exFAT lacks, a file cannot appear with its content. So a claim stands beside it until it
 * has that, which tells a file that is being written from one that a crash left empty.
 */
async function create(file: string, lock: Lock): Promise<void> {
  const claim = path.join(path.dirname(file), randomUUID() + CLAIM);
  try {
    for (const name of [claim, file]) await writeFile(name, JSON.stringify(lock), { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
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

/** A file that is gone, or is not whole, names no holder. */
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
