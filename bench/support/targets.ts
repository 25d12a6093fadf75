export type Target = { under: number } | { atMost: number } | { atLeast: number };

const rounded = (value: number): string =>
  value.toLocaleString("en", Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

function judge(value: number, target: Target): [met: boolean, wording: string] {
  if ("under" in target) return [value < target.under, `under ${rounded(target.under)}`];
  if ("atMost" in target) return [value <= target.atMost, `at most ${rounded(target.atMost)}`];
  return [value >= target.atLeast, `at least ${rounded(target.atLeast)}`];
}

/** Prints a figure. If it misses its target, the benchmark ends with status 1. */
export function figure(name: string, value: number, unit: string, target?: Target): void {
  const [met, wording] = target ? judge(value, target) : [true, ""];
  if (!met) process.exitCode = 1;
  console.log(
    `${name.padEnd(68)} ${rounded(value).padStart(10)} ${unit.padEnd(8)} ${wording && `${met ? "ok" : "MISSED"} (${wording})`}`.trimEnd(),
  );
}

/** The value that this share of samples does not exceed: 0.95 for p95. */
export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1] ?? NaN;
}
