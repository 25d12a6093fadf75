/** From best to worst. */
export const VERDICTS = ["pass", "warn", "fail"] as const;
export type Verdict = (typeof VERDICTS)[number];

export function worstVerdict(items: readonly { verdict: Verdict }[]): Verdict {
  return VERDICTS.findLast((verdict) => items.some((item) => item.verdict === verdict)) ?? "pass";
}
