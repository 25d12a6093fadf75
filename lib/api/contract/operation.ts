import * as z from "zod";
import type { Invocation } from "@/lib/api/commands";
import { route } from "./base";

const invocationSchema = z.object({
  tool: z.string().describe("Starts a command that works on files, or calls the API"),
  fleet: z.string().describe("Starts a command that opens the database"),
  fleetOptions: z.string().describe("Ends such a command"),
  needsDatabaseUrl: z.boolean().describe("Whether such a command also needs the server's DATABASE_URL"),
}) satisfies z.ZodType<Invocation>;

const instanceSchema = z.object({
  machine: z.string(),
  url: z.string().describe("Where it listens"),
  publicUrl: z.string().nullable(),
  version: z.string(),
  dataFolder: z.string(),
  dailyBackup: z.boolean(),
  backupCopies: z.string().nullable(),
  seenAt: z.iso.datetime(),
  running: z.boolean(),
});
export type Instance = z.infer<typeof instanceSchema>;

const checkSchema = z.object({
  subject: z.string(),
  verdict: z.enum(["pass", "warn", "fail"]),
  message: z.string(),
  advice: z.string().nullable().describe("What to do, unless it passes"),
});
export type Check = z.infer<typeof checkSchema>;

export const operation = {
  checks: route("administer", "GET /operation/checks", "What the doctor command finds, as this server sees it").output(
    z.object({ items: z.array(checkSchema) }),
  ),
  invocation: route("administer", "GET /operation/invocation", "How to run commands on the server's machine").output(
    invocationSchema,
  ),
  instances: route("administer", "GET /operation/instances", "The servers of this fleet, running ones first").output(
    z.object({ items: z.array(instanceSchema) }),
  ),
};
