import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { syncFolder } from "@/lib/server/core/database/sync";

export const UNFINISHED = ".unfinished";

/** Streams to a file that appears whole or not at all, so that a failure costs nothing that was there. */
export async function writeAtomically(
  file: string,
  bytes: AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>,
): Promise<void> {
  const unfinished = `${file}.${randomUUID()}${UNFINISHED}`;
  try {
    await pipeline(bytes as AsyncIterable<Uint8Array>, createWriteStream(unfinished, { flush: true, mode: 0o600 }));
    await rename(unfinished, file);
    await syncFolder(path.dirname(file));
  } catch (error) {
    await rm(unfinished, { force: true });
    throw new Error(`${file} could not be written: ${(error as Error).message.replace(/, open '.*/, "")}.`, {
      cause: error,
    });
  }
}
