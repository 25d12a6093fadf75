import { readFile, stat } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";

/** Returns the file's size. */
export async function checkInput(file: string): Promise<number> {
  const found = await stat(file).catch(() => null);
  if (!found) throw new Error(`There is no file ${file}.`);
  if (!found.isFile()) throw new Error(`${file} is not a file.`);
  return found.size;
}

/** Looks at the size first, so that an oversized file is refused without being read. */
export async function readInput(file: string, checkSize: (bytes: number) => void): Promise<Uint8Array> {
  checkSize(await checkInput(file));
  return readFile(file);
}

/** The file changes whole or not at all, and keeps its permissions. */
export async function writeOutput(file: string, bytes: Uint8Array): Promise<void> {
  // The new file takes the old one's place, which must not happen to a pipe or a device.
  if ((await stat(file).catch(() => null))?.isFile() === false) throw new Error(`${file} is not a file.`);
  try {
    await writeFileAtomic(file, Buffer.from(bytes));
  } catch (error) {
    const cause = (error as Error).message.replace(/^\w+: |, \w+ '.*/g, "");
    throw new Error(`${file} could not be written: ${cause}.`, { cause: error });
  }
}
