import path from "node:path";
import ipaddr from "ipaddr.js";
import * as z from "zod";
import { OperatorError } from "./errors";

const environmentSchema = z.object({
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: "must look like postgresql://user:password@host/database", abort: true })
    // Part of the password would be taken for the database's name, and shown in messages.
    .refine(
      (url) => !/@/.test(new URL(url).pathname + new URL(url).hash),
      "must have / and # in its password as %2F and %23",
    )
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
  MOTORPOOL_METRICS_TOKEN: z
    .string()
    .regex(/^[\w+/=.~-]{24,}$/, "must be at least 24 random letters and digits")
    .optional(),
  MOTORPOOL_LOG: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),
  MOTORPOOL_DISCORD_CLIENT_ID: z
    .string()
    .trim()
    .regex(/^\d+$/, "must be the number that Discord calls Client ID")
    .optional(),
  MOTORPOOL_DISCORD_CLIENT_SECRET: z.string().trim().optional(),
  MOTORPOOL_STEAM: z.enum(["on", "off"], "must be on or off").default("off"),
  MOTORPOOL_DEMO_HOST: z.enum(["on", "off"], "must be on or off").default("on"),
  MOTORPOOL_WEBHOOK_ALLOW: z
    .string()
    .default("")
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .transform((items) => items.map((item) => (item.includes("/") ? item : `${item}/${item.includes(":") ? 128 : 32}`)))
    .refine(
      (ranges) =>
        ranges.every((range) => ipaddr.IPv4.isValidCIDRFourPartDecimal(range) || ipaddr.IPv6.isValidCIDR(range)),
      "must list IP addresses or ranges, such as 127.0.0.1,192.168.1.0/24",
    ),
});

export interface Settings {
  databaseUrl?: string;
  dataFolder: string;
  dailyBackup: boolean;
  /** A second folder, which gets a copy of each automatic backup. */
  backupCopies?: string;
  /** Set when a reverse proxy stands in front. */
  publicUrl?: string;
  /** Signing in with these is on only with a `publicUrl`. */
  discord?: { clientId: string; clientSecret: string };
  steam: boolean;
  /** Turns `GET /metrics` on. */
  metricsToken?: string;
  logLevel: string;
  /** Whether the demo fleet's simulated host runs. */
  demoHost: boolean;
  /** The ranges beyond the public internet that webhooks may lead to, such as `192.168.1.0/24`. */
  webhookRanges: string[];
}

function providerSettings(data: z.infer<typeof environmentSchema>): Pick<Settings, "discord" | "steam"> {
  const { MOTORPOOL_DISCORD_CLIENT_ID: clientId, MOTORPOOL_DISCORD_CLIENT_SECRET: clientSecret } = data;
  if (!clientId !== !clientSecret)
    throw new OperatorError("Set both MOTORPOOL_DISCORD_CLIENT_ID and MOTORPOOL_DISCORD_CLIENT_SECRET, or neither.");
  const steam = data.MOTORPOOL_STEAM === "on";
  if ((clientId || steam) && !data.MOTORPOOL_URL)
    throw new OperatorError(
      "Signing in with Discord or Steam needs MOTORPOOL_URL, the address that they send staff back to.",
    );
  return { discord: clientId && clientSecret ? { clientId, clientSecret } : undefined, steam };
}

export type Environment = Record<string, string | undefined>;

/** Read by single commands, or set by the container image. */
const OTHER_NAMES = ["MOTORPOOL_KEY", "MOTORPOOL_TOKEN", "MOTORPOOL_IMAGE"];

/** Names that look like settings and are none, so that a typo would leave the default in force. */
export function unknownSettings(environment: Environment): string[] {
  const known = [...Object.keys(environmentSchema.shape), ...OTHER_NAMES];
  return Object.keys(environment).filter((name) => name.startsWith("MOTORPOOL_") && !known.includes(name));
}

export function readSettings(environment: Environment, dataFolder?: string): Settings {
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
    ...providerSettings(data),
    metricsToken: data.MOTORPOOL_METRICS_TOKEN,
    logLevel: data.MOTORPOOL_LOG,
    demoHost: data.MOTORPOOL_DEMO_HOST === "on",
    webhookRanges: data.MOTORPOOL_WEBHOOK_ALLOW,
  };
}
