import type { ReactElement, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Inspect, Subject } from "./desk-params";

export interface Choosing {
  selected: Subject | null;
  onInspect: Inspect;
}

/** A row of the queue or of a search, which opens the inspector. */
export function PersonRow(props: Choosing & { subject: Subject; children: ReactNode }): ReactElement {
  const { subject, selected, onInspect, children } = props;
  const isSelected = subject.hostId === selected?.hostId && subject.characterId === selected.characterId;
  return (
    <li className="border-b">
      <button
        type="button"
        aria-current={isSelected}
        onClick={() => onInspect(subject)}
        className={cn(
          "flex w-full flex-col gap-1.5 border-l-2 py-2.5 pr-3 pl-3.5 text-left -outline-offset-2",
          isSelected ? "border-l-accent bg-accent/6" : "border-l-transparent hover:bg-hover/40",
        )}
      >
        {children}
      </button>
    </li>
  );
}

export function ListHeading({ title, total }: { title: string; total: number }): ReactElement {
  return (
    <h2 className="sticky top-0 z-10 flex h-8 shrink-0 items-center gap-2 border-b bg-sunken px-4 text-xs font-medium text-muted">
      {title} <span className="text-faint tabular-nums">{total}</span>
    </h2>
  );
}
