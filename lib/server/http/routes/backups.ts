import { streamBackup } from "@/lib/server/backup/download";
import { backupName } from "@/lib/server/backup/dump";
import { restore } from "@/lib/server/backup/restore";
import { routes } from "@/lib/server/http/context";
import { download } from "@/lib/server/http/download";

export const backups = routes.backups.router({
  download: routes.backups.download.handler(async ({ context, signal }) =>
    download(backupName("motorpool"), "application/gzip", await streamBackup(context.store.db, signal)),
  ),
  restore: routes.backups.restore.handler(({ input, context }) =>
    restore(context, input, context.app.settings.dataFolder),
  ),
  status: routes.backups.status.handler(({ context }) => context.app.backups.status()),
  retry: routes.backups.retry.handler(async ({ context: { app } }) => {
    await app.backups.runDue({ retry: true });
    return app.backups.status();
  }),
});
