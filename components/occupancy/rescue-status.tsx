import type { ReactElement } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { CommandKind, CommandStatus } from "@/lib/protocol/commands";

export const COMMAND_NAMES: Record<CommandKind, string> = { rescue: "Rescue", "free-seat": "Freeing of a seat" };

const STATUSES: Record<CommandStatus, { label: string; tone: Tone }> = {
  sent: { label: "Sent", tone: "accent" },
  acknowledged: { label: "Acknowledged", tone: "accent" },
  confirmed: { label: "Confirmed", tone: "success" },
  failed: { label: "Failed", tone: "danger" },
  expired: { label: "Expired", tone: "warning" },
  unconfirmed: { label: "Unconfirmed", tone: "warning" },
  left: { label: "Player left", tone: "neutral" },
  cancelled: { label: "Cancelled", tone: "neutral" },
};

export function RescueStatus({ status }: { status: CommandStatus }): ReactElement {
  return <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>;
}
