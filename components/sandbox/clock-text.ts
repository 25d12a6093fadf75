import { secondsOf } from "@/lib/sandbox/scenario/time";

/** "1.50 s", or "2:05.50" from a minute on. */
export function clockText(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(2)} s`;
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
}

export function tickText(tick: number): string {
  return clockText(secondsOf(tick));
}
