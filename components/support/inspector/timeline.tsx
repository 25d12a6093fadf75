import type { ReactElement } from "react";
import { describeEvent } from "@/components/occupancy/describe-event";
import { InspectorSection } from "@/components/ui/inspector";
import { Time } from "@/components/ui/time";
import type { InspectionDetails } from "./details";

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
