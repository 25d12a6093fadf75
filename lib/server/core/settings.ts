import path from "node:path";
import * as z from "zod";
import { OperatorError } from "./errors";

const environmentSchema = z.object({
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: "must look like postgresql://user:password@host/database" })
    .optional(),
  MOTORPOOL_DATA: z.string().default("motorpool-data"),
  MOTORPOOL_DAILY_BACKUP: z.enum(["on", "off"], "must be on or off").default("on"),
  MOTORPOOL_BACKUP_COPIES: z.string().optional(),
  MOTORPOOL_URL: z
    .url({ protocol: /^https?$/, error: "must look like https://motorpool.example.org", abort: true })
    .refine(
      (url) => new URL(url).pathname === "/",
      "must have no path: Motorpool is served from the root of its address",
    )
    .transform((url) => new URL(url).origin)
    .optional(),
  MOTORPOOL_LOG: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),
  MOTORPOOL_DEMO_HOST: z.enum(["on", "off"], "must be on or off").default("on"),
});

export interface Settings {
  databaseUrl?: string;
  dataFolder: string;
  dailyBackup: boolean;
  /** A second folder, which gets a copy of each automatic backup. */
  backupCopies?: string;
  /** Set when a reverse proxy stands in front. */
  publicUrl?: string;
  logLevel: string;
  /** Whether the demo fleet's simulated host runs. */
  demoHost: boolean;
}

export function readSettings(environment: Record<string, string | undefined>, dataFolder?: string): Settings {
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const { data, error } = environmentSchema.safeParse(given);
  if (error)
    throw new OperatorError(error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}.`).join("\n"));
  return {
    databaseUrl: data.DATABASE_URL,
    dataFolder: path.resolve(dataFolder ?? data.MOTORPOOL_DATA),
    dailyBackup: data.MOTORPOOL_DAILY_BACKUP === "on",
    backupCopies: data.MOTORPOOL_BACKUP_COPIES && path.resolve(data.MOTORPOOL_BACKUP_COPIES),
    publicUrl: data.MOTORPOOL_URL,
    logLevel: data.MOTORPOOL_LOG,
    demoHost: data.MOTORPOOL_DEMO_HOST === "on",
  };
}
