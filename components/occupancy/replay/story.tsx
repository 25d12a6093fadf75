import { Move3d } from "lucide-react";
import { useMemo, type ReactElement, type ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { InspectorSection, Properties, Property } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { Replay } from "@/lib/api/contract/replays";
import { postureOf } from "@/lib/diagnosis/recording/failed-exit";
import { faultFrame } from "@/lib/diagnosis/recording/recording";
import { eventsBetween, type TimelineEntry } from "@/lib/diagnosis/timeline";
import { CAUSE_LABELS } from "@/lib/diagnosis/wording";
import { occupantsOf } from "@/lib/protocol/occupants";
import { describeEvent } from "../describe-event";
import { FindingBadge } from "../finding-badge";
import { HostName } from "../host-status";
import { exitPath } from "./paths";
import type { Playback } from "./use-playback";
import { momentText, namesIn, offsetText, shortcomingsOf } from "./wording";

/** What changed for the character, oldest first. */
export function useEvents({ frames, who }: Replay): TimelineEntry[] {
  return useMemo(() => {
    const occupants = frames.map(({ report }) => occupantsOf(report).get(who));
    return frames
      .slice(1)
      .flatMap(({ at }, index) =>
        eventsBetween(occupants[index], occupants[index + 1]).map((event) => ({ ...event, at })),
      );
  }, [frames, who]);
}

/** The recording in words. */
export function Story({
  replay,
  events,
  playback,
}: {
  replay: Replay;
  events: TimelineEntry[];
  playback: Playback;
}): ReactElement {
  const { host, code, cause, startedAt, frames } = replay;
  const names = namesIn(replay);
  const shortcomings = shortcomingsOf(replay);
  const rows: { at: number; text: ReactNode }[] = [
    ...events.map((event) => ({ at: event.at, text: describeEvent(event, names) })),
    { at: faultFrame(frames).at, text: <FindingBadge code={code} /> },
  ].sort((a, b) => a.at - b.at);
  const current = rows.findLast(({ at }) => at <= playback.time)?.at;
  return (
    <>
      <InspectorSection title="Finding">
        <p className="flex flex-wrap items-center gap-1.5 text-muted">
          <FindingBadge code={code} />
          {cause && CAUSE_LABELS[cause]}
        </p>
        <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
          <Time value={startedAt} />
          <HostName host={host} />
        </p>
        {shortcomings.length > 0 && <Notice className="text-xs">{shortcomings.join(" ")}</Notice>}
      </InspectorSection>
      <TheExit replay={replay} />
      <InspectorSection title={`What happened to ${names.character(replay.who)}`}>
        <ol className="-mx-2 flex flex-col text-xs">
          {rows.map(({ at, text }, index) => (
            <li key={index}>
              <button
                type="button"
                aria-current={at === current}
                onClick={() => playback.seek(at)}
                className={cn(
                  "flex w-full items-baseline gap-3 rounded px-2 py-1 text-left hover:bg-hover",
                  at === current && "bg-sunken",
                )}
              >
                <span className="w-12 shrink-0 text-right text-muted tabular-nums">{momentText(at)}</span>
                <span className="min-w-0 wrap-anywhere">{text}</span>
              </button>
            </li>
          ))}
        </ol>
        <p className="text-xs text-faint">
          Reports hold no map, so the ground is a guess. Each dot is a report, and movement between two is filled in.
          {replay.isAnonymous && " Players’ names and plates need the support role."}
        </p>
      </InspectorSection>
    </>
  );
}

function TheExit({ replay: { id, exit, vehicles, models } }: { replay: Replay }): ReactNode {
  if (!exit) return null;
  const vehicle = vehicles.find((it) => it.id === exit.vehicle)!;
  const model = models.find((it) => it.id === vehicle.modelId);
  return (
    <InspectorSection title="The exit">
      <Properties className="text-xs">
        <Property label="Vehicle">
          {model && model.name !== vehicle.name ? `${vehicle.name} (${model.name})` : vehicle.name},{" "}
          {postureOf(exit.angles)}
        </Property>
        <Property label="ExitOffset then">{offsetText(exit)}</Property>
      </Properties>
      {model ? (
        <ButtonLink icon={Move3d} href={exitPath(model.id, id ?? "", exit.overriddenBy?.id)}>
          Open the exit in the designer
        </ButtonLink>
      ) : (
        <p className="text-xs text-muted">The fleet had no model for this vehicle, so there is no layout to open.</p>
      )}
    </InspectorSection>
  );
}
