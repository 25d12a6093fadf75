import { CloudAlert, Inbox, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { errorText } from "./error-text";

export function Loading({ label = "Loading", className }: { label?: string; className?: string }): ReactElement {
  return (
    <div role="status" className={cn("flex grow items-center justify-center gap-2 px-4 py-10 text-muted", className)}>
      <LoaderCircle className="animate-spin" />
      {label}…
    </div>
  );
}

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  action?: ReactNode;
  className?: string;
  /** What to do next. */
  children?: ReactNode;
}

export function Empty({ title, icon: Icon = Inbox, action, className, children }: EmptyProps): ReactElement {
  return (
    <div className={cn("flex grow flex-col items-center justify-center gap-1 px-4 py-10 text-center", className)}>
      <span className="mb-2 rounded-lg border bg-sunken p-2 text-muted">
        <Icon />
      </span>
      <p className="font-medium wrap-anywhere">{title}</p>
      {children && <div className="max-w-sm text-balance wrap-anywhere text-muted">{children}</div>}
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

interface FailedProps {
  error: Error;
  title?: string;
  onRetry?: () => unknown;
  className?: string;
}

export function Failed({ error, title = "This could not be loaded", onRetry, className }: FailedProps): ReactElement {
  const retry = onRetry && <Button onClick={() => onRetry()}>Try again</Button>;
  return (
    <div role="alert" className="flex grow">
      <Empty icon={CloudAlert} title={title} action={retry} className={className}>
        {errorText(error)}
      </Empty>
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** A query's data once it has some, and until then its loading or failed state. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failed error={query.error} onRetry={query.refetch} /> : <Loading />;
}
