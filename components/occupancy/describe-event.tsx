import type { ReactNode } from "react";
import { StateBadge } from "@/components/ui/state-badge";
import { seatName } from "@/lib/diagnosis/rescue-plan";
import type { TimelineEvent } from "@/lib/diagnosis/timeline";
import { CAUSE_LABELS, type Names } from "@/lib/diagnosis/wording";

export function describeEvent(event: TimelineEvent, names: Names): ReactNode {
  switch (event.kind) {
    case "connected":
      return "Connected";
    case "disconnected":
      return "Disconnected";
    case "pawn-gained":
      return "Got a new pawn";
    case "pawn-lost":
      return "Lost their pawn";
    case "seat-taken":
      return `Took ${seatName(event, names)}`;
    case "seat-freed":
      return `Gave up ${seatName(event, names)}`;
    case "attached":
      return `Was attached to ${names.vehicle(event.vehicle)}`;
    case "detached":
      return `Was detached from ${names.vehicle(event.vehicle)}`;
    case "state":
      return <StateBadge state={event.state} />;
    case "flag":
      return `IsInVehicle became ${event.isInVehicle}`;
    case "exit-refused":
      return `Was refused an exit: ${CAUSE_LABELS[event.reason]}`;
    case "footing":
      return event.footing === "clear" ? "Stood clear again" : `Got stuck ${CAUSE_LABELS[event.footing]}`;
  }
}
