"use client";

import { CircleDashed, ClockAlert, FlaskConical, Radio } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { HostRef } from "@/lib/api/contract/hosts";
import { STALE_AFTER_MS } from "@/lib/protocol/order";
import { durationText, useAge } from "./age";

export function SimulatedBadge(): ReactElement {
  return (
    <Badge icon={FlaskConical} tone="accent">
      Simulated
    </Badge>
  );
}

export function HostName({ host, className }: { host: HostRef; className?: string }): ReactElement {
  return (
    <span className={cn("inline-flex min-w-0 items-center gap-1.5", className)}>
      <span className="truncate">{host.name}</span>
      {host.simulated && <SimulatedBadge />}
    </span>
  );
}

interface HostStatusProps {
  host: { age: number | null };
  /** Shows nothing while the host is live. */
  onlyIfStale?: boolean;
}

export function HostStatus({ host, onlyIfStale }: HostStatusProps): ReactElement | null {
  const age = useAge(host);
  if (age === null) return <Badge icon={CircleDashed}>No report yet</Badge>;
  if (age > STALE_AFTER_MS) {
    return (
      <Badge icon={ClockAlert} tone="warning" title="The time since its last report" className="tabular-nums">
        Stale, {durationText(age)}
      </Badge>
    );
  }
  return onlyIfStale ? null : (
    <Badge icon={Radio} tone="success">
      Live
    </Badge>
  );
}

/** Says where a fact comes from, and how far to trust it. */
export function HostLine({ host }: { host: HostRef & { age: number | null } }): ReactElement {
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-1.5 text-xs text-muted">
      <HostName host={host} />
      <HostStatus host={host} />
    </span>
  );
}
