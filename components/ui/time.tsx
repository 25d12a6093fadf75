"use client";

import { useSyncExternalStore, type ReactElement } from "react";
import { cn } from "./cn";
import { formatRelative, formatTime, type TimeValue, type TimeFormat } from "./time-text";
import { useZone } from "./zone";

const TICK_MS = 15_000;

function everyTick(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

const never = () => (): void => {};

interface TimeProps {
  value: TimeValue;
  format?: TimeFormat | "relative";
  className?: string;
}

/** A moment in the viewer's zone. The server's clock and spelling may differ, so the browser writes it anew. */
export function Time({ value, format = "datetime", className }: TimeProps): ReactElement {
  const tick = useSyncExternalStore(
    format === "relative" ? everyTick : never,
    () => (format === "relative" ? Math.floor(Date.now() / TICK_MS) : 0),
    () => undefined,
  );
  const zone = useZone();
  const isLive = tick !== undefined;
  return (
    <time
      key={String(isLive)}
      dateTime={new Date(value).toISOString()}
      title={isLive ? formatTime(value, "full") : undefined}
      suppressHydrationWarning
      className={cn("whitespace-nowrap", className)}
    >
      {format === "relative" ? formatRelative(value, Date.now()) : formatTime(value, format, zone)}
    </time>
  );
}
