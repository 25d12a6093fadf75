import { open, rm, writeFile, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { addAbortSignal } from "node:stream";
import { ORPCError } from "@orpc/server";
import { routes } from "@/lib/server/http/context";
import { download } from "@/lib/server/http/download";
import { newSecret } from "@/lib/server/core/secrets";
import { backupName, dump } from "./dump";
import { restore } from "./restore";

/** A file that goes when it is closed, or when the process ends in any way. */
async function openNameless(): Promise<FileHandle> {
  const name = path.join(tmpdir(), newSecret("motorpool-"));
  const file = await open(name, "wx+", 0o600);
  await rm(name);
  return file;
}

export const backups = routes.backups.router({
  // Through a file, so that a slow download does not hold the database.
  download: routes.backups.download.handler(async ({ context, signal }) => {
    const file = await openNameless();
    try {
      await dump(context.app.db, (bytes) => writeFile(file, bytes, { signal }));
    } catch (error) {
      await file.close();
      throw signal?.aborted ? new ORPCError("CLIENT_CLOSED_REQUEST") : error;
    }
    // An abort reaches whoever reads, and there may be nobody.
    const bytes = file.createReadStream({ start: 0 }).on("error", () => {});
    return download(backupName("motorpool"), "application/gzip", signal ? addAbortSignal(signal, bytes) : bytes);
  }),

  restore: routes.backups.restore.handler(({ input, context }) =>
    restore(context, input, context.app.settings.dataFolder),
  ),
});
