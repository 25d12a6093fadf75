import * as z from "zod";
import { FINDING_CAUSES, FINDING_CODES } from "@/lib/diagnosis/findings";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { zoneSchema } from "./base";

export const statisticsQuerySchema = z.object({
  days: z.int().min(1).max(KEPT_FOR_DAYS).default(14).describe("Today and the days before it"),
  zone: zoneSchema.default("UTC").describe("The time zone whose days these are"),
  simulated: z.boolean().default(false).describe("Count simulated hosts instead of real ones"),
});
export type StatisticsQuery = z.infer<typeof statisticsQuerySchema>;

const stuckSchema = z.object({
  count: z.int().describe("Findings that keep a player from playing"),
  open: z.int().describe("Of those, how many have not ended"),
  seconds: z.number().describe("How long the others lasted, in all"),
  lasted: z
    .array(z.int())
    .length(4)
    .describe("How many of them lasted under 30 seconds, under 2 minutes, under 10 minutes, and longer"),
});
export type Stuck = z.infer<typeof stuckSchema>;

export const statisticsSchema = z.object({
  players: z.int().describe("How many different characters had one"),
  total: stuckSchema,
  days: z.array(stuckSchema.extend({ date: z.iso.date() })).describe("Oldest first, by the day on which each began"),
  causes: z
    .array(stuckSchema.extend({ code: z.enum(FINDING_CODES), cause: z.enum(FINDING_CAUSES).nullable() }))
    .describe("Commonest first"),
});
export type Statistics = z.infer<typeof statisticsSchema>;
