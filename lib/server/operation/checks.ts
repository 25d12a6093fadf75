import { DateTime } from "luxon";
import type { Check } from "@/lib/api/contract/operation";

export type { Check };

/** The verdicts on one subject. Whatever is not a pass must say what to do. */
export interface Verdicts {
  pass(message: string): Check;
  warn(message: string, advice: string): Check;
  fail(message: string, advice: string): Check;
}

export function about(subject: string): Verdicts {
  return {
    pass: (message) => ({ subject, verdict: "pass", message, advice: null }),
    warn: (message, advice) => ({ subject, verdict: "warn", message, advice }),
    fail: (message, advice) => ({ subject, verdict: "fail", message, advice }),
  };
}

export function size(bytes: number): string {
  return bytes < 2 ** 30 ? `${Math.round(bytes / 2 ** 20)} MB` : `${(bytes / 2 ** 30).toFixed(1)} GB`;
}

export function ago(at: Date | string | number, now: number): string {
  const time = DateTime.fromJSDate(new Date(at)).setLocale("en");
  return now - time.toMillis() < 1000 ? "just now" : time.toRelative({ base: DateTime.fromMillis(now) })!;
}
