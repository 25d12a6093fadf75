import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { cn } from "./cn";

interface PageHeaderProps {
  title: ReactNode;
  /** The list that this page belongs to. */
  parent?: { href: string; label: string };
  /** Beside the title: a count, a badge or a status. */
  meta?: ReactNode;
  /** The page's actions, with the main one last. */
  children?: ReactNode;
}

/** Every page starts with one. The shell gives a page a full-height column, in which the header keeps its place. */
export function PageHeader({ title, parent, meta, children }: PageHeaderProps): ReactElement {
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-1.75">
      <div className="flex min-h-8 min-w-0 items-center gap-1.5">
        {parent && (
          <>
            <Link
              href={parent.href}
              prefetch={false}
              className="shrink-0 rounded font-medium text-muted hover:text-ink"
            >
              {parent.label}
            </Link>
            <ChevronRight className="size-3.5 text-faint" />
          </>
        )}
        <h1 className="truncate text-[14px] font-semibold">{title}</h1>
        {meta && <div className="ml-1 flex shrink-0 items-center gap-2 text-muted">{meta}</div>}
      </div>
      {children && <div className="flex flex-wrap items-center gap-2">{children}</div>}
    </header>
  );
}

/** The row of search and filters under a header. */
export function Toolbar({ className, ...rest }: ComponentProps<"div">): ReactElement {
  return <div className={cn("flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2", className)} {...rest} />;
}

/** The scrolling part of a page that reads from top to bottom. */
export function PageBody({ className, ...rest }: ComponentProps<"div">): ReactElement {
  return (
    <div className="relative min-h-0 grow overflow-y-auto">
      <div className={cn("mx-auto flex max-w-5xl flex-col gap-8 p-4 sm:p-8", className)} {...rest} />
    </div>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Section({ title, description, actions, className, children }: SectionProps): ReactElement {
  return (
    <section aria-label={title} className={cn("flex min-w-0 flex-col gap-3", className)}>
      <div className="flex flex-wrap items-end justify-between gap-x-4 gap-y-2">
        <div className={cn("min-w-0 grow", description ? "basis-64" : "basis-40")}>
          <h2 className="text-[14px] font-semibold">{title}</h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** The outline around a table or list inside a section. */
export function Box({ className, ...rest }: ComponentProps<"div">): ReactElement {
  return <div className={cn("min-w-0 overflow-hidden rounded-lg border", className)} {...rest} />;
}
