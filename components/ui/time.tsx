"use client";

import { useSyncExternalStore, type ReactElement } from "react";
import { cn } from "./cn";
import { formatRelative, formatTime, type Moment, type TimeFormat } from "./time-text";

const TICK_MS = 15_000;

function everyTick(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

interface TimeProps {
  value: Moment;
  format?: TimeFormat | "relative";
  className?: string;
}

/** A moment in the viewer's zone. The server does not know the zone, so its text is replaced once the page is live. */
export function Time({ value, format = "datetime", className }: TimeProps): ReactElement {
  const tick = useSyncExternalStore(
    everyTick,
    () => (format === "relative" ? Math.floor(Date.now() / TICK_MS) : 0),
    () => undefined,
  );
  const isLive = tick !== undefined;
  return (
    <time
      key={String(isLive)}
      dateTime={new Date(value).toISOString()}
      title={isLive ? formatTime(value, "full") : undefined}
      suppressHydrationWarning
      className={cn("whitespace-nowrap", className)}
    >
      {format === "relative"
        ? formatRelative(value, Date.now())
        : formatTime(value, format, isLive ? undefined : "UTC")}
    </time>
  );
}
