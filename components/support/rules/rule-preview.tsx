import type { ReactElement } from "react";
import { durationText } from "@/components/occupancy/age";
import { count } from "@/components/ui/count";
import { Time } from "@/components/ui/time";
import type { RulePreview } from "@/lib/api/contract/rules";
import type { Remedy } from "@/lib/diagnosis/rules";

interface RulePreviewProps {
  preview: RulePreview;
  remedy: Remedy;
  /** A rule was on already, and so has cut the records short. */
  wasOn: boolean;
}

export function RulePreviewBox({ preview, remedy, wasOn }: RulePreviewProps): ReactElement {
  const { from, latest } = preview;
  return (
    <section aria-label="Preview" className="flex flex-col gap-2 rounded-lg border bg-sunken px-3 py-2.5">
      <h3 className="flex flex-wrap items-baseline justify-between gap-x-3 font-medium">
        What it would have done
        <span className="text-xs font-normal text-muted">
          Since <Time value={from} />
        </span>
      </h3>
      <p>{outcomeText(preview, remedy)}</p>
      {latest.length > 0 && (
        <ol aria-label="The latest" className="flex flex-col gap-1 border-t pt-2 text-xs">
          {latest.map(({ character, at, secondsSaved, isOpen }) => (
            <li key={`${character.id} ${at}`} className="flex gap-3 tabular-nums">
              <span className="min-w-0 grow truncate font-medium">{character.name}</span>
              <Time value={at} className="shrink-0 text-muted max-sm:hidden" />
              <span className="w-20 shrink-0 text-right text-muted">
                {isOpen ? "Still waits" : `${durationText(secondsSaved * 1000)} sooner`}
              </span>
            </li>
          ))}
        </ol>
      )}
      {wasOn && (
        <p className="text-xs text-muted">
          The present rule has cut some findings short, so a longer wait may show too few.
        </p>
      )}
    </section>
  );
}

function outcomeText(preview: RulePreview, { command, vehicle }: Remedy): string {
  const { findings, commands, players, endedUnaided, secondsSaved, overLimit } = preview;
  if (findings === 0) return "Nothing: this finding was not raised.";
  const raised = `This finding was raised ${count(findings, "time")}.`;
  if (commands === 0) return `${raised} The rule would not have acted.`;
  const most = vehicle ? "at most " : "";
  const acts =
    command === "free-seat" ? `freed ${count(commands, "seat")} of` : `sent ${most}${count(commands, "rescue")} for`;
  return [
    raised,
    `The rule would have ${acts} ${count(players, "player")}, and saved up to ${durationText(secondsSaved * 1000)} of waiting.`,
    endedUnaided > 0 && `${count(endedUnaided, "of those findings", "of those findings")} ended without help.`,
    overLimit > 0 && `${count(overLimit, "more was", "more were")} over the limit for one player, and left to staff.`,
  ]
    .filter(Boolean)
    .join(" ");
}
