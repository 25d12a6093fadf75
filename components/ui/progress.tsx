import type { ReactElement } from "react";
import { cn } from "./cn";

interface ProgressProps {
  label: string;
  /** From 0 to 1. Leave it out while the share done is unknown. */
  value?: number;
  className?: string;
}

export function Progress({ label, value, className }: ProgressProps): ReactElement {
  const percent = value === undefined ? undefined : Math.round(Math.min(1, Math.max(0, value)) * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={cn("h-1.5 w-full shrink-0 overflow-hidden rounded-full bg-hover", className)}
    >
      <div
        style={{ width: `${percent ?? 100}%` }}
        className={cn("h-full rounded-full bg-accent", percent === undefined && "animate-pulse bg-accent/50")}
      />
    </div>
  );
}
