"use client";

import { useQuery } from "@tanstack/react-query";
import { Gamepad2, HandHelping, Megaphone, MessageSquareText, type LucideIcon } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactElement, ReactNode } from "react";
import { useMay } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { savedInSandbox } from "@/components/viewport/open-in-sandbox";
import { queries } from "@/lib/api/client";
import type { Call } from "@/lib/api/contract/calls";
import type { PastFinding, Rescue, StaffNote } from "@/lib/api/contract/desk";
import type { HostRef } from "@/lib/api/contract/hosts";
import type { FindingKey } from "@/lib/api/contract/replays";
import { CALLED, SEVERITY } from "@/lib/diagnosis/findings";
import { KEPT_FOR_DAYS, SIMULATED_KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { CAUSE_LABELS, FINDING_TITLES } from "@/lib/diagnosis/wording";
import { durationText } from "./age";
import { CallStatusBadge, PlayerWords } from "./call";
import { SEVERITY_LOOKS } from "./finding-badge";
import { HostName } from "./host-status";
import { ReplayButton } from "./replay/replay-button";
import { COMMAND_NAMES, RescueStatus } from "./rescue-status";

const NoteForm = dynamic(async () => (await import("./note-form")).NoteForm);

const REFRESH_MS = 3000;

/** A character's findings, calls, rescues and staff notes, newest first, under a form for a new note. */
export function SupportHistory({ characterId, className }: { characterId: string; className?: string }): ReactNode {
  const enabled = useMay("inspect");
  const query = useQuery(
    queries.desk.history.queryOptions({ input: { characterId }, enabled, refetchInterval: REFRESH_MS }),
  );
  if (!enabled) return null;
  return (
    <div className={cn("flex flex-col gap-4", className)}>
      <NoteForm key={characterId} characterId={characterId} />
      <Loaded query={query}>
        {({ findings, calls, rescues, notes }) => {
          const entries = [
            ...findings
              .filter(({ code }) => code !== CALLED)
              .map((it) => ({
                at: it.startedAt,
                row: (
                  <FindingEntry
                    key={`${it.startedAt} ${it.host.id} ${it.code}`}
                    characterId={characterId}
                    finding={it}
                  />
                ),
              })),
            ...calls.map((it) => ({ at: it.calledAt, row: <CallEntry key={it.id} call={it} findings={findings} /> })),
            ...rescues.map((it) => ({ at: it.sentAt, row: <RescueEntry key={it.id} rescue={it} /> })),
            ...notes.map((it) => ({ at: it.createdAt, row: <NoteEntry key={it.id} note={it} /> })),
          ].sort((a, b) => b.at.localeCompare(a.at));
          if (entries.length === 0) return <p className="text-muted">There are no findings, rescues or notes yet.</p>;
          return (
            <ol aria-label="Support history" className="flex flex-col gap-3">
              {entries.map(({ row }) => row)}
            </ol>
          );
        }}
      </Loaded>
      <p className="text-xs text-faint">
        Kept for {KEPT_FOR_DAYS} days, and a simulated game server’s findings for {SIMULATED_KEPT_FOR_DAYS}.
      </p>
    </div>
  );
}

interface EntryProps {
  icon: LucideIcon;
  iconClass?: string;
  title: ReactNode;
  at: string;
  host?: HostRef;
  replay?: FindingKey;
  children: ReactNode;
}

function Entry({ icon: Icon, iconClass = "text-muted", title, at, host, replay, children }: EntryProps): ReactElement {
  return (
    <li className="flex gap-2">
      <Icon className={cn("mt-0.5", iconClass)} />
      <div className="flex min-w-0 grow flex-col gap-0.5 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2">{title}</div>
        {children}
        <p className="flex flex-wrap items-center gap-x-2 text-xs text-faint">
          <Time value={at} />
          {host && <HostName host={host} />}
        </p>
      </div>
      {replay && <ReplayButton finding={replay} />}
    </li>
  );
}

function replayOf(characterId: string, { host, code, startedAt, hasReplay }: PastFinding): FindingKey | undefined {
  return hasReplay ? { hostId: host.id, characterId, code, at: startedAt } : undefined;
}

function FindingEntry({ characterId, finding }: { characterId: string; finding: PastFinding }): ReactElement {
  const { host, code, cause, vehicle, startedAt, endedAt } = finding;
  const { icon, className } = SEVERITY_LOOKS[SEVERITY[code]];
  const lasted = endedAt && `lasted ${durationText(Date.parse(endedAt) - Date.parse(startedAt))}`;
  const title = (
    <>
      <span className="font-medium">{FINDING_TITLES[code]}</span>
      {!endedAt && <Badge tone="warning">Open</Badge>}
    </>
  );
  return (
    <Entry
      icon={icon}
      iconClass={className}
      title={title}
      at={startedAt}
      host={host}
      replay={replayOf(characterId, finding)}
    >
      <p className="text-muted">{[vehicle?.name, cause && CAUSE_LABELS[cause], lasted].filter(Boolean).join(" · ")}</p>
    </Entry>
  );
}

/** It stands for the call's finding too, which has the recording. */
function CallEntry({ call, findings }: { call: Call; findings: PastFinding[] }): ReactElement {
  const { host, characterId, text, calledAt, endedAt } = call;
  const finding = findings.findLast(
    (it) =>
      it.code === CALLED &&
      it.host.id === host.id &&
      (!it.endedAt || it.endedAt > calledAt) &&
      (!endedAt || it.startedAt < endedAt),
  );
  const title = (
    <>
      <span className="font-medium">{FINDING_TITLES[CALLED]}</span>
      <CallStatusBadge call={call} />
    </>
  );
  return (
    <Entry
      icon={Megaphone}
      iconClass="text-warning"
      title={title}
      at={calledAt}
      host={host}
      replay={finding && replayOf(characterId, finding)}
    >
      {text && <PlayerWords text={text} />}
    </Entry>
  );
}

function RescueEntry({
  rescue: { host, kind, sentBy, sentAt, status, reason, detail },
}: {
  rescue: Rescue;
}): ReactElement {
  const title = (
    <>
      <span className="font-medium">
        {COMMAND_NAMES[kind]} by {sentBy}
      </span>
      <RescueStatus status={status} />
    </>
  );
  return (
    <Entry icon={HandHelping} iconClass="text-accent-ink" title={title} at={sentAt} host={host}>
      <p>{reason}</p>
      {detail && <p className="text-muted">{detail}</p>}
    </Entry>
  );
}

function NoteEntry({ note: { author, createdAt, text, scenarioId } }: { note: StaffNote }): ReactElement {
  return (
    <Entry icon={MessageSquareText} title={<span className="font-medium">Note by {author}</span>} at={createdAt}>
      <p className="whitespace-pre-wrap">{text}</p>
      {scenarioId && (
        <ButtonLink size="sm" icon={Gamepad2} href={savedInSandbox(scenarioId)} className="mt-1 self-start">
          Open the kept moment
        </ButtonLink>
      )}
    </Entry>
  );
}
