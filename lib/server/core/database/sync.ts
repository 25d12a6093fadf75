import { open, readdir } from "node:fs/promises";
import path from "node:path";

/** Windows cannot sync a folder, and needs not: NTFS logs names by itself. */
export const CAN_SYNC_FOLDERS = process.platform !== "win32";
/** The disk commits many files at once, but a process may have few open. */
const AT_ONCE = 64;

async function sync(name: string, flags: string): Promise<void> {
  const handle = await open(name, flags);
  await handle.sync().finally(() => handle.close());
}

/** A new or renamed file outlasts a power cut only once its folder is synced too. */
export async function syncFolder(folder: string): Promise<void> {
  if (CAN_SYNC_FOLDERS) await sync(folder, "r");
}

export async function syncTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  while (entries.length > 0) {
    await Promise.all(
      entries.splice(0, AT_ONCE).map((entry) => {
        const name = path.join(entry.parentPath, entry.name);
        return entry.isFile() ? sync(name, "r+") : syncFolder(name);
      }),
    );
  }
  await syncFolder(folder);
}
