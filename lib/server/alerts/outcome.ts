import { STATUS_CODES } from "node:http";
import type { WebhookKind } from "@/lib/api/alert-events";
import type { Answer } from "./post";

const LONGEST_WAIT_MS = 24 * 3_600_000;

export interface Outcome {
  /** `gone` is for an address that must not be used again. */
  result: "delivered" | "retry" | "failed" | "gone";
  detail: string;
  /** How long the receiver wants to be left alone. */
  waitMs?: number;
}

/** What an answer means, by Discord's rules or by those of Standard Webhooks. */
export function outcomeOf(answer: Answer, kind: WebhookKind, now: number): Outcome {
  if ("failure" in answer) return { result: answer.isFinal ? "failed" : "retry", detail: answer.failure };
  const { status, headers } = answer;
  const { retry_after, code } = parsed(answer.body);
  const answered = `${kind === "discord" ? "Discord" : "The receiver"} answered ${`${status} ${STATUS_CODES[status] ?? ""}`.trim()}`;
  const waitMs = longest(
    Number(retry_after),
    Number(headers["retry-after"]) || (Date.parse(headers["retry-after"] ?? "") - now) / 1000,
    headers["x-ratelimit-remaining"] === "0" ? Number(headers["x-ratelimit-reset-after"]) : 0,
  );

  if (status >= 200 && status < 300) return { result: "delivered", detail: `${answered}.`, waitMs };
  if (status === 410 || (kind === "discord" && [401, 404].includes(status)))
    return { result: "gone", detail: `${answered}: the webhook was deleted, or its address is wrong.` };
  if (status === 408 || status === 429 || status >= 500) return { result: "retry", detail: `${answered}.`, waitMs };
  if (status < 400) return { result: "failed", detail: `${answered}. Redirects are not followed.` };
  const discordCode = kind === "discord" && Number.isInteger(code) ? `, with the code ${String(code)}` : "";
  return { result: "failed", detail: `${answered}${discordCode}.`, waitMs };
}

function parsed(body: string): { retry_after?: unknown; code?: unknown } {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}

function longest(...seconds: number[]): number | undefined {
  const given = seconds.filter((value) => value > 0);
  return given.length > 0 ? Math.min(Math.ceil(Math.max(...given) * 1000), LONGEST_WAIT_MS) : undefined;
}
