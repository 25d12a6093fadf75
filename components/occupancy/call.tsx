import type { ReactElement } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Call } from "@/lib/api/contract/calls";
import type { CallStatus } from "@/lib/protocol/calls";

const LOOKS: Record<CallStatus, [label: string, tone: Tone]> = {
  received: ["Waiting", "warning"],
  "staff-told": ["Waiting, staff told", "warning"],
  rescued: ["Rescued", "success"],
  closed: ["Closed", "neutral"],
  replaced: ["Called again", "neutral"],
  lapsed: ["Lapsed", "neutral"],
};

export function CallStatusBadge({ call: { status, closedBy } }: { call: Call }): ReactElement {
  const [label, tone] = LOOKS[status];
  return <Badge tone={tone}>{closedBy ? `${label} by ${closedBy}` : label}</Badge>;
}

/** Clipped, since stacked accents can reach far beyond their line. */
export function PlayerWords({ text, className }: { text: string; className?: string }): ReactElement {
  return (
    <q dir="auto" className={cn("block overflow-hidden text-left wrap-anywhere", className)}>
      {text}
    </q>
  );
}
