import * as z from "zod";
import { ALERT_EVENTS, DEFAULT_THRESHOLDS, WEBHOOK_KINDS } from "@/lib/api/alert-events";
import { byId, idSchema, line, nameSchema, pageOf, paging, receiptSchema, route } from "./base";
import { editing, namedSchema, versionSchema } from "./refs";

const alertSchema = z.object({
  event: z.enum([...ALERT_EVENTS, "test"]),
  at: z.string(),
  title: z.string(),
  text: z.string(),
  path: z.string().describe("The page that shows it"),
  simulated: z.boolean(),
  host: namedSchema.optional(),
  character: namedSchema.optional(),
  model: namedSchema.optional(),
  callId: z.string().optional().describe("The character's call for help, if one is open"),
});
export type Alert = z.infer<typeof alertSchema>;

const deliverySchema = z.object({
  id: z.string().describe("The webhook-id header of a JSON webhook's message"),
  webhook: namedSchema,
  status: z.enum(["pending", "delivered", "failed"]),
  attempts: z.int(),
  detail: z.string().nullable().describe("How the last attempt went"),
  createdAt: z.string(),
  nextAttemptAt: z.string().nullable(),
  alerts: z.array(alertSchema).describe("The first few"),
  alertCount: z.int(),
});
export type Delivery = z.infer<typeof deliverySchema>;

function between(least: number, most: number): z.ZodInt {
  const message = `Enter a whole number from ${least} to ${most}.`;
  return z.int(message).min(least, message).max(most, message);
}

const choices = {
  events: z.array(z.enum(ALERT_EVENTS)).min(1, "Choose at least one event.").max(100),
  waitingSeconds: between(5, 3600).describe("How long someone is stuck before player.waiting"),
  silentMinutes: between(1, 720).describe("How long a game server sends nothing before host.silent"),
  trappedPeople: between(2, 1000).describe("How many people one model traps in an hour before model.trapping"),
  simulated: z.boolean().describe("Whether it is also told of simulated game servers"),
};

const webhookSchema = namedSchema.extend({
  version: versionSchema,
  kind: z.enum(WEBHOOK_KINDS),
  ...choices,
  paused: z.boolean(),
  address: z
    .enum(["set", "gone", "missing"])
    .describe("Gone once the receiver has said so; missing after a restore on another installation"),
  lastDelivery: deliverySchema.pick({ status: true, detail: true, createdAt: true }).nullable(),
});
export type Webhook = z.infer<typeof webhookSchema>;

const urlSchema = line(2000).min(1, "Paste the webhook’s address.").describe("A secret, which no route gives back");

const savedSchema = namedSchema.extend({
  secret: z.string().nullable().describe("What a JSON webhook's messages are signed with. Shown this once"),
});
export type SavedWebhook = z.infer<typeof savedSchema>;

export const webhooks = {
  list: route("administer", "GET /webhooks", "List the webhooks that alerts go to").output(
    z.object({ items: z.array(webhookSchema) }),
  ),
  create: route("administer", "POST /webhooks", "Add a webhook")
    .input(
      z.object({
        name: nameSchema,
        kind: z.enum(WEBHOOK_KINDS),
        url: urlSchema,
        events: choices.events.default([...ALERT_EVENTS]),
        waitingSeconds: choices.waitingSeconds.default(DEFAULT_THRESHOLDS.waitingSeconds),
        silentMinutes: choices.silentMinutes.default(DEFAULT_THRESHOLDS.silentMinutes),
        trappedPeople: choices.trappedPeople.default(DEFAULT_THRESHOLDS.trappedPeople),
        simulated: choices.simulated.default(false),
      }),
    )
    .output(savedSchema),
  update: route("administer", "PATCH /webhooks/{id}", "Change what a webhook is told, or pause it")
    .input(
      z
        .object({ name: nameSchema, ...choices, paused: z.boolean() })
        .partial()
        .extend({ ...byId.shape, ...editing }),
    )
    .output(receiptSchema),
  replaceAddress: route("administer", "PUT /webhooks/{id}/address", "Give a webhook a new address and signing secret")
    .input(byId.extend({ url: urlSchema }))
    .output(savedSchema),
  remove: route("administer", "DELETE /webhooks/{id}", "Remove a webhook, with its deliveries")
    .input(byId)
    .output(receiptSchema),
  test: route("administer", "POST /webhooks/{id}/test", "Send a test message, and say how it went")
    .input(byId)
    .output(deliverySchema),
  deliveries: route("administer", "GET /webhook-deliveries", "List the messages to webhooks, the newest first")
    .input(z.object({ webhookId: idSchema.optional(), ...paging }))
    .output(pageOf(deliverySchema)),
};
