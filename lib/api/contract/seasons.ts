import * as z from "zod";
import { reasonSchema, receiptSchema, route } from "./base";

const clearsSchema = z.object({
  characters: z.int(),
  vehicles: z.int(),
  grants: z.int().describe("Those that have not been ended"),
  memberships: z.int(),
});

const seasonPreviewSchema = z.object({
  season: z.int().describe("The one that would start"),
  clears: clearsSchema.describe("Removed rows and all their history go too, and are not counted"),
  notes: z.array(z.string()).describe("What else goes, and what stays"),
  backupFolder: z.string().describe("Where the backup will be written, on the machine that runs Motorpool"),
  unchanged: z.string().nullable().describe("Why nothing would change, if so"),
  fingerprint: z.string(),
});
export type SeasonPreview = z.infer<typeof seasonPreviewSchema>;

export const seasons = {
  current: route("administer", "GET /season", "The number of this season, and when it started").output(
    z.object({
      season: z.int(),
      startedAt: z.string().nullable().describe("Null in the first season"),
      backup: z.string().nullable().describe("The file that the season before was saved in"),
    }),
  ),
  preview: route("administer", "GET /season/next", "Preview a new season").output(seasonPreviewSchema),
  start: route("administer", "POST /season/next", "Make a backup, then clear characters, vehicles and grants")
    .input(
      z.object({
        fingerprint: z
          .string()
          .max(100)
          .describe("The preview's. If that is now another, the answer is 409 with a fresh one in data.preview"),
        reason: reasonSchema.optional(),
      }),
    )
    .output(receiptSchema),
};
