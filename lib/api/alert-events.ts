import { CALLED, SEVERITY, type FindingCode } from "@/lib/diagnosis/findings";

/** What a webhook can be told of. Webhooks store these and receivers read them, so none is ever renamed. */
export const ALERT_EVENTS = [
  "player.waiting",
  "rescue.failed",
  "rescue.automatic",
  "host.silent",
  "backup.failed",
  "model.trapping",
] as const;
export type AlertEvent = (typeof ALERT_EVENTS)[number];

export const WEBHOOK_KINDS = ["discord", "json"] as const;
export type WebhookKind = (typeof WEBHOOK_KINDS)[number];

export const DEFAULT_THRESHOLDS = { waitingSeconds: 60, silentMinutes: 5, trappedPeople: 3 };
export type Thresholds = typeof DEFAULT_THRESHOLDS;

export const DELIVERIES_KEPT_FOR_DAYS = 30;

/** Whether a person is waiting behind a finding. A ghost in a seat can wait until morning. */
export function isWaiting({ code }: { code: FindingCode }): boolean {
  return SEVERITY[code] === "stuck" || code === CALLED;
}
