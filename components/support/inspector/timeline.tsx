import type { ReactElement, ReactNode } from "react";
import { InspectorSection } from "@/components/ui/inspector";
import { StateBadge } from "@/components/ui/state-badge";
import { Time } from "@/components/ui/time";
import { seatName } from "@/lib/diagnosis/rescue-plan";
import type { Happening } from "@/lib/diagnosis/timeline";
import { CAUSE_LABELS, type Names } from "@/lib/diagnosis/wording";
import type { Reading } from "./reading";

function told(happening: Happening, names: Names): ReactNode {
  switch (happening.kind) {
    case "connected":
      return "Connected";
    case "disconnected":
      return "Disconnected";
    case "pawn-gained":
      return "Got a new pawn";
    case "pawn-lost":
      return "Lost their pawn";
    case "seat-taken":
      return `Took ${seatName(happening, names)}`;
    case "seat-freed":
      return `Gave up ${seatName(happening, names)}`;
    case "attached":
      return `Was attached to ${names.vehicle(happening.vehicle)}`;
    case "detached":
      return `Was detached from ${names.vehicle(happening.vehicle)}`;
    case "state":
      return <StateBadge state={happening.state} />;
    case "flag":
      return `IsInVehicle became ${happening.isInVehicle}`;
    case "exit-refused":
      return `Was refused an exit: ${CAUSE_LABELS[happening.reason]}`;
    case "footing":
      return happening.footing === "clear" ? "Stood clear again" : `Got stuck ${CAUSE_LABELS[happening.footing]}`;
  }
}

/** The character's latest changes, newest first. */
export function Timeline({ reading: { timeline, nameOf } }: { reading: Reading }): ReactElement {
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
            <span className="min-w-0 wrap-anywhere">{told(entry, nameOf)}</span>
          </li>
        ))}
      </ol>
    </InspectorSection>
  );
}
