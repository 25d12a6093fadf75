// What is done about each finding on each host without staff.
import * as z from "zod";
import { FINDING_CODES } from "@/lib/diagnosis/findings";
import { RULE_LIMITS, RULE_MODES } from "@/lib/diagnosis/rules";
import { idSchema, reasonSchema, receiptSchema, route } from "./base";
import { hostRefSchema } from "./hosts";
import { namedSchema } from "./refs";

const modeSchema = z.enum(RULE_MODES).describe("Leave it to staff, act when the player asks, or act after a wait");

const ruleSchema = z.object({
  code: z.enum(FINDING_CODES),
  mode: modeSchema,
  seconds: z.int().nullable(),
  version: z.int(),
});
export type VersionedRule = z.infer<typeof ruleSchema>;

const WAIT = `Enter a whole number of seconds, from 1 to ${RULE_LIMITS.longestWaitSeconds}.`;

const choiceSchema = z.object({
  hostId: idSchema,
  code: z.enum(FINDING_CODES),
  mode: modeSchema,
  seconds: z.int(WAIT).min(1, WAIT).max(RULE_LIMITS.longestWaitSeconds, WAIT).optional().describe("The wait of after"),
});
export type RuleChoice = z.infer<typeof choiceSchema>;

const rulePreviewSchema = z.object({
  from: z.string().describe("A week ago, or later where the week had too many findings to read"),
  findings: z.int().describe("How often the finding was raised"),
  commands: z.int().describe("The most that the rule would have sent: no record says whether a vehicle stood still"),
  players: z.int().describe("How many characters those were for"),
  endedUnaided: z.int().describe("Of those commands, how many were for a finding that ended with none"),
  secondsSaved: z.number().describe("How much longer those findings lasted, in all"),
  overLimit: z.int().describe("Left to staff, since the character had had too many"),
  latest: z.array(z.object({ character: namedSchema, at: z.string(), secondsSaved: z.number(), isOpen: z.boolean() })),
});
export type RulePreview = z.infer<typeof rulePreviewSchema>;

export const rules = {
  list: route("inspect", "GET /hosts/{hostId}/rules", "List what is done about each finding on a host")
    .input(z.object({ hostId: idSchema }))
    .output(
      z.object({
        host: hostRefSchema,
        supports: z.array(z.string()).nullable().describe("The commands that it takes; null until it reports"),
        items: z.array(
          ruleSchema.extend({
            sent: z.int().describe("Commands that the rule sent in the last week"),
            failed: z.int().describe("Of those, how many failed or expired"),
          }),
        ),
      }),
    ),
  preview: route("inspect", "GET /hosts/{hostId}/rules/{code}/preview", "What a rule would have done in the last week")
    .input(choiceSchema)
    .output(rulePreviewSchema),
  set: route("administer", "PUT /hosts/{hostId}/rules/{code}", "Choose what is done about a finding on a host")
    .input(
      choiceSchema.extend({
        version: z.int().min(0).optional().describe("The version that you saw. A rule changed since is refused"),
        reason: reasonSchema.optional(),
      }),
    )
    .output(receiptSchema),
};
