import * as z from "zod";
import { receiptSchema, route, streamSchema } from "./base";

const MAX_BACKUP_BYTES = 2 * 1024 ** 3;

const jobSchema = z.object({
  folder: z.string(),
  lastSuccess: z.object({ at: z.iso.datetime(), file: z.string() }).nullable(),
  lastFailure: z.object({ at: z.iso.datetime(), cause: z.string() }).nullable(),
  failing: z.boolean().describe("Whether the last attempt failed"),
});
export type BackupJobStatus = z.infer<typeof jobSchema>;

const statusSchema = z.object({
  daily: jobSchema.nullable().describe("Null if daily backups are switched off"),
  copy: jobSchema.nullable().describe("Null if there is no second folder"),
});
export type BackupStatus = z.infer<typeof statusSchema>;

export const backups = {
  download: route("administer", "GET /backup", "Download a consistent backup")
    // It holds what staff sign in with.
    .meta({ allowsReadOnlyToken: false })
    .route({ outputStructure: "detailed" })
    .output(streamSchema),
  restore: route("administer", "PUT /backup", "Replace all data with a backup's")
    .meta({ maxBodyBytes: MAX_BACKUP_BYTES })
    .input(z.file("Send the backup as the request's body."))
    .output(receiptSchema),
  status: route("administer", "GET /backup/status", "How the daily backup and its copy last went").output(statusSchema),
  retry: route("administer", "POST /backup/retry", "Try a failed daily backup or copy again now").output(statusSchema),
};
