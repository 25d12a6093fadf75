import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { routes } from "@/lib/server/http/context";
import { download } from "@/lib/server/http/download";
import { newSecret } from "@/lib/server/secrets";
import { backupName, dump } from "./dump";
import { restore } from "./restore";

export const backups = routes.backups.router({
  // Through a file, so that a slow download does not hold the database.
  download: routes.backups.download.handler(async ({ context }) => {
    const file = path.join(tmpdir(), newSecret("motorpool-"));
    await dump(context.app.db, file);
    const bytes = createReadStream(file).on("close", () => void rm(file, { force: true }));
    return download(backupName("motorpool"), "application/gzip", bytes);
  }),

  restore: routes.backups.restore.handler(({ input, context }) => restore(context, input)),
});
