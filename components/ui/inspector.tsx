import type { ComponentProps, ReactElement, ReactNode } from "react";
import { cn } from "./cn";

/** Holds a main area and an `Inspector`: side by side, or one above the other on a narrow screen. */
export function Split({ className, ...rest }: ComponentProps<"div">): ReactElement {
  return (
    <div className={cn("relative flex min-h-0 grow max-lg:flex-col max-lg:overflow-y-auto", className)} {...rest} />
  );
}

export function Inspector({ label, className, ...rest }: ComponentProps<"aside"> & { label: string }): ReactElement {
  return (
    <aside
      aria-label={label}
      className={cn(
        "relative flex shrink-0 flex-col bg-surface max-lg:border-t lg:w-80 lg:overflow-y-auto lg:border-l",
        className,
      )}
      {...rest}
    />
  );
}

interface InspectorSectionProps {
  title: string;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function InspectorSection({ title, actions, className, children }: InspectorSectionProps): ReactElement {
  return (
    <section
      aria-label={title}
      className={cn("flex shrink-0 flex-col gap-2.5 border-b px-4 pt-2.5 pb-4 last:border-b-0", className)}
    >
      <div className="flex min-h-7 items-center justify-between gap-2">
        <h2 className="text-xs font-semibold">{title}</h2>
        {actions && <div className="-mr-1.5 flex items-center gap-1">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Labelled values, as `Property` rows. */
export function Properties({ className, ...rest }: ComponentProps<"dl">): ReactElement {
  return (
    <dl
      className={cn("grid grid-cols-[minmax(5.5rem,auto)_1fr] items-baseline gap-x-3 gap-y-2", className)}
      {...rest}
    />
  );
}

export function Property({ label, children }: { label: ReactNode; children: ReactNode }): ReactElement {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="min-w-0 wrap-anywhere">{children}</dd>
    </>
  );
}
