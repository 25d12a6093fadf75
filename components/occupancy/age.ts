import { useSyncExternalStore } from "react";

const TICK_MS = 1000;

/** For what changes with every report, and is too much to send to every page. */
export const POLLED = { refetchInterval: 1000, staleTime: 0 };

function everyTick(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

/** Renders again every second. It is false on the server and while hydrating, where no clock may be read. */
export function useTicking(): boolean {
  return (
    useSyncExternalStore(
      everyTick,
      () => Math.floor(Date.now() / TICK_MS),
      () => null,
    ) !== null
  );
}

const arrivals = new WeakMap<object, number>();

/** The server gives an age and the browser adds the time since it arrived, so their clocks need not agree. */
export function ageNow(host: { age: number | null }): number | null {
  if (!arrivals.has(host)) arrivals.set(host, Date.now());
  return host.age === null ? null : host.age + Date.now() - arrivals.get(host)!;
}

/** Milliseconds since a host's last report. It keeps growing when Motorpool itself goes quiet. */
export function useAge(host: { age: number | null }): number | null {
  const age = ageNow(host);
  return useTicking() ? age : host.age;
}

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
] as const;

/** "40 s", "3 min". */
export function durationText(ms: number): string {
  const [unit, length] = UNITS.find(([, span]) => ms >= span) ?? ["s", 1000];
  return `${Math.max(0, Math.floor(ms / length))} ${unit}`;
}
