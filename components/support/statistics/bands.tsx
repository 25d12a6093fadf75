import type { ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import type { Stuck } from "@/lib/api/contract/statistics";

/** In the order of `lasted`, and then those that have not ended. */
export const BANDS = [
  { label: "Under 30 s", className: "bg-accent-ink/30" },
  { label: "30 s to 2 min", className: "bg-accent-ink/75" },
  { label: "2 to 10 min", className: "bg-warning" },
  { label: "Over 10 min", className: "bg-danger" },
  { label: "Not ended", className: "border border-dashed border-muted" },
];

export function bandCounts({ lasted, open }: Stuck): number[] {
  return [...lasted, open];
}

/** "45 s", "2 min 5 s", "1 h 20 min", or a dash if none has ended. */
export function averageText({ count, open, seconds }: Stuck): string {
  if (count === open) return "–";
  const average = Math.round(seconds / (count - open));
  const minutes = Math.floor(average / 60);
  if (minutes === 0) return `${average} s`;
  return minutes < 60 ? `${minutes} min ${average % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The parts of a bar, for a flex row or column. */
export function Segments({ stuck }: { stuck: Stuck }): ReactElement[] {
  return bandCounts(stuck).flatMap((flexGrow, band) =>
    flexGrow > 0 ? <span key={band} className={cn("basis-0", BANDS[band]!.className)} style={{ flexGrow }} /> : [],
  );
}
