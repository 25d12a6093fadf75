import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";

/** A file to upload, read only as it is sent. */
export async function openFile(file: string, type: string): Promise<File> {
  if (!(await stat(file).catch(() => null))?.isFile()) throw new Error(`There is no file ${file}.`);
  return new File([await openAsBlob(file)], path.basename(file), { type });
}
