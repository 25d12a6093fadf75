import { open, rm, writeFile, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { addAbortSignal, type Readable } from "node:stream";
import { ORPCError } from "@orpc/server";
import type { Db } from "@/lib/server/core/database/database";
import { newSecret } from "@/lib/server/core/secrets";
import { dump } from "./dump";

/** A file that goes when it is closed, or when the process ends in any way. */
async function openTemporaryFile(): Promise<FileHandle> {
  const name = path.join(tmpdir(), newSecret("motorpool-"));
  const file = await open(name, "wx+", 0o600);
  await rm(name);
  return file;
}

/** Goes through a file, so that a slow download does not hold the database. */
export async function streamBackup(db: Db, signal?: AbortSignal): Promise<Readable> {
  const file = await openTemporaryFile();
  try {
    await dump(db, (bytes) => writeFile(file, bytes, { signal }));
  } catch (error) {
    await file.close();
    throw signal?.aborted ? new ORPCError("CLIENT_CLOSED_REQUEST") : error;
  }
  // An abort is emitted as an error, which would end the process if nothing were reading yet.
  const bytes = file.createReadStream({ start: 0 }).on("error", () => {});
  return signal ? addAbortSignal(signal, bytes) : bytes;
}
