// The three ways in which browsers hand over a folder. None reads a file until it is asked for.
import { folderOf, type Folder } from "@/lib/formats/project/folder";

export interface ChosenFolder {
  name: string;
  folder: Folder;
  /** Where the browser can write to the folder, and remember it. */
  handle?: FileSystemDirectoryHandle;
}

const namesIn = (path: string): string[] => path.split("/").filter(Boolean);

export async function folderHandleAt(top: FileSystemDirectoryHandle, path: string): Promise<FileSystemDirectoryHandle> {
  let handle = top;
  for (const name of namesIn(path)) handle = await handle.getDirectoryHandle(name);
  return handle;
}

export async function fileHandleAt(top: FileSystemDirectoryHandle, path: string): Promise<FileSystemFileHandle> {
  const names = namesIn(path);
  return (await folderHandleAt(top, names.slice(0, -1).join("/"))).getFileHandle(names.at(-1)!);
}

export function fromHandle(handle: FileSystemDirectoryHandle): ChosenFolder {
  const folder: Folder = {
    async list(path) {
      const entries = [];
      for await (const { name, kind } of (await folderHandleAt(handle, path)).values()) {
        entries.push({ name, isFolder: kind === "directory" });
      }
      return entries;
    },
    open: async (path) => (await fileHandleAt(handle, path)).getFile(),
  };
  return { name: handle.name, folder, handle };
}

function fromEntry(top: FileSystemDirectoryEntry): ChosenFolder {
  const entryAt = (get: "getFile" | "getDirectory", path: string): Promise<FileSystemEntry> =>
    new Promise((resolve, reject) => top[get](path, {}, resolve, reject));
  const folder: Folder = {
    async list(path) {
      const reader = (path ? ((await entryAt("getDirectory", path)) as FileSystemDirectoryEntry) : top).createReader();
      const entries = [];
      // A reader gives a hundred at a time.
      for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
        if (batch.length === 0) return entries;
        entries.push(...batch.map(({ name, isDirectory }) => ({ name, isFolder: isDirectory })));
      }
    },
    async open(path) {
      const entry = (await entryAt("getFile", path)) as FileSystemFileEntry;
      return new Promise((resolve, reject) => entry.file(resolve, reject));
    },
  };
  return { name: top.name, folder };
}

/** From an input with `webkitdirectory`, whose paths begin with the folder's own name. */
export function fromInput(files: File[]): ChosenFolder {
  const name = namesIn(files[0]!.webkitRelativePath)[0] ?? "";
  return { name, folder: folderOf(files.map((file) => [file.webkitRelativePath.slice(name.length + 1), file])) };
}

/** The one folder that was dropped, if that is what was. Call it at once: a drop's items go when its event ends. */
export async function droppedFolder({ items }: DataTransfer): Promise<ChosenFolder | undefined> {
  const [item, another] = Array.from(items).filter(({ kind }) => kind === "file");
  const entry = another ? null : item?.webkitGetAsEntry();
  if (!entry?.isDirectory) return undefined;
  const handle = isSecureContext ? await item!.getAsFileSystemHandle?.().catch(() => null) : null;
  return handle ? fromHandle(handle as FileSystemDirectoryHandle) : fromEntry(entry as FileSystemDirectoryEntry);
}

/** Asks for leave first if it has not been given, which the browser allows only just after a click. */
export async function writeInPlace(handle: FileSystemFileHandle, bytes: Uint8Array): Promise<void> {
  const stream = await handle.createWritable();
  await stream.write(bytes as BufferSource);
  await stream.close();
}
