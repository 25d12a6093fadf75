import * as z from "zod";
import { LIMITS } from "@/lib/sandbox/scenario/limits";
import type { Scenario } from "@/lib/sandbox/scenario/schema";
import { byId, line, pageOf, paging, receiptSchema, route, searchSchema } from "./base";

const fileSchema = z
  .looseObject({})
  .describe("A scenario, as in a file that `motorpool sim run` plays") as z.ZodType as z.ZodType<Scenario, Scenario>;

export const savedScenarioSchema = z.object({
  id: z.string(),
  title: z.string(),
  note: z.string(),
  seconds: z.number().describe("How long it runs"),
  author: z.string(),
  createdAt: z.string(),
  removable: z.boolean().describe("Whether the caller saved it, or is an admin"),
});
export type SavedScenario = z.infer<typeof savedScenarioSchema>;

export const scenarios = {
  list: route("use", "GET /scenarios", "List saved scenarios, newest first")
    .input(z.object({ search: searchSchema.optional(), ...paging }))
    .output(pageOf(savedScenarioSchema)),
  get: route("use", "GET /scenarios/{id}", "Read a saved scenario")
    .input(byId)
    .output(savedScenarioSchema.extend({ scenario: fileSchema })),
  save: route("use", "POST /scenarios", "Save a scenario for other staff to open")
    .meta({ maxBodyBytes: LIMITS.bytes })
    .input(
      z.object({
        title: line(200).min(1, "Enter a title."),
        note: z
          .string()
          .trim()
          .max(10_000, "Use at most 10,000 characters.")
          .regex(/^[^\0\p{Cs}]*$/u, "Use plain text.")
          .default(""),
        scenario: fileSchema,
      }),
    )
    .output(savedScenarioSchema),
  remove: route("use", "DELETE /scenarios/{id}", "Remove a scenario that the caller saved; an admin may remove any")
    .input(byId)
    .output(receiptSchema),
};
