/** From best to worst. */
export const VERDICTS = ["pass", "warn", "fail"] as const;
export type Verdict = (typeof VERDICTS)[number];

export function worstVerdict(items: readonly { verdict: Verdict }[]): Verdict {
  return VERDICTS.findLast((verdict) => items.some((item) => item.verdict === verdict)) ?? "pass";
}

/** Those that do not pass, worst first. */
export function faultsOf<Item extends { verdict: Verdict }>(items: readonly Item[]): Item[] {
  return ["fail", "warn"].flatMap((verdict) => items.filter((item) => item.verdict === verdict));
}
