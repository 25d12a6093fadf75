import type { State } from "@/lib/possession/states";
import type { TraceRow } from "@/lib/sandbox/run/trace";

export interface Span {
  state: State;
  from: number;
  /** Infinity for the last. */
  to: number;
}

/** The states that one character's decisions led through, from the second at which it joined. */
export function spansOf(rows: readonly TraceRow[], joins: number): Span[] {
  const spans: Span[] = [{ state: "PlayerControlled", from: joins, to: Infinity }];
  for (const { at, from, to } of rows) {
    if (from === to) continue;
    spans.at(-1)!.to = at;
    spans.push({ state: to, from: at, to: Infinity });
  }
  return spans;
}

const SPACINGS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900];
const MOST_MARKS = 10;

/** A ruler in round seconds that holds a run of this length. It grows by whole marks, so lanes seldom shift. */
export function rulerFor(seconds: number): { length: number; marks: number[] } {
  const spacing = SPACINGS.find((candidate) => candidate * MOST_MARKS >= seconds) ?? SPACINGS.at(-1)!;
  const count = Math.max(4, Math.ceil(seconds / spacing));
  return { length: count * spacing, marks: Array.from({ length: count }, (_, index) => index * spacing) };
}
