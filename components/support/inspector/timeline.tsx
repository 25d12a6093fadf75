import type { ReactElement, ReactNode } from "react";
import { InspectorSection } from "@/components/ui/inspector";
import { StateBadge } from "@/components/ui/state-badge";
import { Time } from "@/components/ui/time";
import { seatName } from "@/lib/diagnosis/rescue-plan";
import type { TimelineEvent } from "@/lib/diagnosis/timeline";
import { CAUSE_LABELS, type Names } from "@/lib/diagnosis/wording";
import type { InspectionDetails } from "./details";

function describeEvent(event: TimelineEvent, names: Names): ReactNode {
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

/** The character's latest changes, newest first. */
export function Timeline({ details: { timeline, nameOf } }: { details: InspectionDetails }): ReactElement {
  const newestFirst = timeline.toReversed();
  return (
    <InspectorSection title="Latest changes">
      {timeline.length === 0 && <p className="text-muted">Nothing has changed since their first report.</p>}
      <ol className="flex flex-col gap-1.5 text-xs empty:hidden">
        {newestFirst.map((entry, index) => (
          <li key={index} className="flex items-baseline gap-3">
            <span className="w-14 shrink-0 text-muted tabular-nums">
              {entry.at !== newestFirst[index - 1]?.at && <Time value={entry.at} format="time" />}
            </span>
            <span className="min-w-0 wrap-anywhere">{describeEvent(entry, nameOf)}</span>
          </li>
        ))}
      </ol>
    </InspectorSection>
  );
}
