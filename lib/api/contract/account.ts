import * as z from "zod";
import { PROVIDERS } from "@/lib/api/providers";
import { byId, receiptSchema, route } from "./base";
import { codeSchema, linkTokenSchema } from "./staff";

const providerSchema = z.enum(PROVIDERS);
const byProvider = z.object({ provider: providerSchema });
const departureSchema = z.object({ url: z.string().describe("Where to send the browser") });
const recoveryCodesSchema = z.object({ recoveryCodes: z.array(z.string()).describe("Shown only this once") });

const accountSchema = z.object({
  hasPassword: z.boolean(),
  providers: z
    .array(
      z.object({
        provider: providerSchema,
        enabled: z.boolean().describe("Whether this server signs anyone in with it"),
        linked: z.object({ label: z.string(), at: z.string() }).nullable(),
      }),
    )
    .describe("Those that are enabled or linked"),
  twoStep: z.object({ since: z.string(), recoveryCodesLeft: z.int() }).nullable(),
  twoStepRequired: z.boolean(),
});
export type OwnAccount = z.infer<typeof accountSchema>;

const sessionSchema = z.object({
  id: z.string(),
  current: z.boolean(),
  browser: z.string().nullable().describe("Such as Firefox on Windows"),
  address: z.string().nullable().describe("The IP address that it signed in from"),
  createdAt: z.string(),
  lastUsedAt: z.string().describe("To the minute"),
});
export type OwnSession = z.infer<typeof sessionSchema>;

export const providers = {
  list: route("public", "GET /providers", "Which of Discord and Steam staff can sign in with").output(
    z.object({ items: z.array(providerSchema) }),
  ),
  begin: route("public", "POST /providers/{provider}/begin", "Begin to sign in, or to accept an invitation")
    .input(byProvider.extend({ invitation: linkTokenSchema.optional() }))
    .output(departureSchema),
  finish: route("public", "POST /providers/{provider}/finish", "Finish what this browser began, with the answer")
    .input(
      byProvider.extend({
        query: z.string().max(4000).describe("Of the address that the provider sent the browser back to"),
        code: codeSchema.optional(),
      }),
    )
    .output(
      z.object({
        outcome: z.enum(["signed-in", "linked", "code-required"]).describe("For the last, call again with a code"),
      }),
    ),
};

export const account = {
  get: route("use", "GET /account", "One's own ways to sign in").output(accountSchema),
  link: route("use", "POST /account/providers/{provider}", "Begin to link a Discord or Steam account")
    .input(byProvider)
    .output(departureSchema),
  unlink: route("use", "DELETE /account/providers/{provider}", "Unlink one, unless it is the last way in")
    .input(byProvider)
    .output(receiptSchema),

  newTwoStepKey: route("use", "POST /account/two-step/key", "Make a key for an authenticator app; nothing is stored")
    .meta({ allowsTwoStepSetup: true })
    .output(z.object({ key: z.string(), uri: z.string().describe("For a QR code") })),
  turnOnTwoStep: route("use", "PUT /account/two-step", "Turn two-step sign-in on, ending other sessions")
    .meta({ allowsTwoStepSetup: true })
    .input(z.object({ key: z.string().regex(/^[A-Z2-7]{32}$/), code: codeSchema }))
    .output(recoveryCodesSchema),
  turnOffTwoStep: route("use", "DELETE /account/two-step", "Turn two-step sign-in off")
    .input(z.object({ code: codeSchema }))
    .output(receiptSchema),
  replaceRecoveryCodes: route("use", "POST /account/recovery-codes", "Replace one's recovery codes")
    .input(z.object({ code: codeSchema }))
    .output(recoveryCodesSchema),

  sessions: route("use", "GET /account/sessions", "List one's own sessions").output(
    z.object({ items: z.array(sessionSchema) }),
  ),
  endSession: route("use", "DELETE /account/sessions/{id}", "End another of one's sessions")
    .input(byId)
    .output(receiptSchema),
  endOtherSessions: route("use", "DELETE /account/sessions", "End all one's other sessions").output(receiptSchema),
};
