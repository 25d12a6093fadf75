"use client";

import { CircleCheck, CircleHelp } from "lucide-react";
import type { ReactElement } from "react";
import { ageNow, durationText, useTicking } from "@/components/occupancy/age";
import { PlayerWords } from "@/components/occupancy/call";
import { FindingBadge } from "@/components/occupancy/finding-badge";
import { HostName, HostStatus } from "@/components/occupancy/host-status";
import { Empty } from "@/components/ui/states";
import type { HostView, QueueItem } from "@/lib/api/contract/desk";
import { GIVEN_UP_AFTER_MS, STALE_AFTER_MS } from "@/lib/protocol/order";
import { CALLED } from "@/lib/diagnosis/findings";
import { byUrgency } from "@/lib/diagnosis/queue";
import { ListHeading, PersonRow, type Choosing } from "./person-row";
import { SetbackBadge } from "./rule-setback";

const SHOWN = 200;

interface Waiting {
  host: HostView;
  /** Worst first. */
  findings: [QueueItem, ...QueueItem[]];
}

function isLive(host: HostView): boolean {
  return host.pulse !== null && ageNow(host)! <= STALE_AFTER_MS;
}

/** One entry for each person, worst and oldest first. Nobody on a stale host can be helped now, so they come last. */
function waitingOn(hosts: HostView[]): Waiting[] {
  const people = new Map<string, Waiting>();
  for (const host of hosts.filter((it) => ageNow(it)! <= GIVEN_UP_AFTER_MS)) {
    for (const finding of host.queue.toSorted(byUrgency)) {
      const key = `${host.id} ${finding.character.id}`;
      if (people.has(key)) people.get(key)!.findings.push(finding);
      else people.set(key, { host, findings: [finding] });
    }
  }
  return [...people.values()].sort(
    (a, b) => Number(isLive(b.host)) - Number(isLive(a.host)) || byUrgency(a.findings[0], b.findings[0]),
  );
}

export function Queue({ hosts, ...choosing }: Choosing & { hosts: HostView[] }): ReactElement {
  const isTicking = useTicking();
  const waiting = waitingOn(hosts);
  return (
    <>
      <ListHeading title="Need help" total={waiting.length} />
      {waiting.length === 0 && <NobodyWaits hosts={hosts} />}
      <ol aria-label="Queue" className="empty:hidden">
        {waiting.slice(0, SHOWN).map(({ host, findings }) => {
          const [{ character, vehicle, since }] = findings;
          const subject = { hostId: host.id, characterId: character.id };
          return (
            <PersonRow key={`${host.id} ${character.id}`} subject={subject} {...choosing}>
              <span className="flex items-baseline justify-between gap-2">
                <span className="truncate font-medium">{character.name}</span>
                <span className="shrink-0 text-xs text-muted tabular-nums">
                  {isTicking && durationText(Date.now() - since)}
                </span>
              </span>
              <span className="flex flex-wrap gap-1">
                {findings.map(({ code }) => (
                  <FindingBadge key={code} code={code} />
                ))}
                <SetbackBadge findings={findings} />
              </span>
              <CallLine findings={findings} />
              <span className="flex items-center gap-2 text-xs text-muted">
                {vehicle && <span className="max-w-24 shrink-0 truncate font-mono">{vehicle.name}</span>}
                <HostName host={host} />
                <HostStatus host={host} onlyIfStale />
              </span>
            </PersonRow>
          );
        })}
      </ol>
      {waiting.length > SHOWN && <p className="p-4 text-muted">These are the first {SHOWN}. Search for anyone else.</p>}
    </>
  );
}

function CallLine({ findings }: { findings: QueueItem[] }): ReactElement | null {
  const call = findings.find(({ code }) => code === CALLED);
  if (!call) return null;
  return (
    <>
      {call.words && <PlayerWords text={call.words} className="line-clamp-2" />}
      {findings.length === 1 && <span className="text-xs text-muted">The reports show no fault.</span>}
    </>
  );
}

/** An empty queue is good news only if every host is speaking, and says enough. */
function NobodyWaits({ hosts }: { hosts: HostView[] }): ReactElement {
  if (!hosts.some(isLive)) {
    return (
      <Empty icon={CircleHelp} title="Cannot tell who needs help">
        No game server is sending reports.
      </Empty>
    );
  }
  const isSure = hosts.every((host) => isLive(host) && host.pulse!.blindSpots.length === 0);
  return (
    <Empty icon={isSure ? CircleCheck : CircleHelp} title={isSure ? "Nobody is stuck" : "No findings"}>
      {!isSure && "Some game servers are quiet, or report too little to show every fault. "}
      Search for a player who needs help all the same.
    </Empty>
  );
}
