import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";

/** Scrolls inside its own box, under a header that stays put. `className` goes on that box. */
export function Table({ label, className, ...rest }: ComponentProps<"table"> & { label: string }): ReactElement {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className={cn(
        "relative min-h-0 overflow-auto -outline-offset-2 [--gutter:--spacing(2)] sm:[--gutter:--spacing(3)]",
        className,
      )}
    >
      <table aria-label={label} className="w-full border-separate border-spacing-0 text-left" {...rest} />
    </div>
  );
}

export function Th({ className, ...rest }: ComponentProps<"th">): ReactElement {
  return (
    <th
      scope="col"
      className={cn(
        "sticky top-0 z-10 h-8 border-b bg-sunken px-(--gutter) text-xs font-medium whitespace-nowrap text-muted first:pl-4 last:pr-4",
        className,
      )}
      {...rest}
    />
  );
}

export function Tr({ selected, className, ...rest }: ComponentProps<"tr"> & { selected?: boolean }): ReactElement {
  return <tr className={cn("group/row", selected ? "bg-accent/8" : "hover:bg-hover/40", className)} {...rest} />;
}

export function Td({ className, ...rest }: ComponentProps<"td">): ReactElement {
  return (
    <td
      className={cn("h-10 border-b px-(--gutter) py-1 group-last/row:border-b-0 first:pl-4 last:pr-4", className)}
      {...rest}
    />
  );
}

/** Heads the controls at the end of each row, for screen readers only. */
export function ActionsTh(): ReactElement {
  return (
    <Th className="w-0">
      <span className="sr-only">Actions</span>
    </Th>
  );
}
