export const CALL_LIMITS = {
  textLength: 200,
  /** A character's next call is left unanswered until this long after their last. */
  apartMs: 10_000,
} as const;

/** A later call of the same character replaces one. It lapses when they leave, or their host restarts or goes away. */
export const CALL_STATUSES = ["received", "staff-told", "rescued", "closed", "replaced", "lapsed"] as const;
export type CallStatus = (typeof CALL_STATUSES)[number];

export function isWaiting(status: CallStatus): boolean {
  return status === "received" || status === "staff-told";
}

/** A player's call for help. A host repeats it in each report for as long as it wants to hear of it. */
export interface ReportedCall {
  /** Unique within a boot. */
  id: string;
  character: string;
  text?: string;
}

/** Only a call that is stored is answered. */
export interface CallAnswer {
  id: string;
  status: CallStatus;
}

/** A player's words as one short line, without what would break a query or turn the text around it backwards. */
export function tidyWords(text: string): string {
  const line = text.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ").trim();
  return [...line.slice(0, 2 * CALL_LIMITS.textLength)].slice(0, CALL_LIMITS.textLength).join("");
}
