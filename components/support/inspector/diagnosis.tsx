"use client";

import { CircleHelp } from "lucide-react";
import type { ReactElement } from "react";
import { durationText, useAge } from "@/components/occupancy/age";
import { FindingList } from "@/components/occupancy/finding-list";
import { ReplayButton } from "@/components/occupancy/replay/replay-button";
import { Button } from "@/components/ui/button";
import { CopyBox } from "@/components/ui/copy-button";
import { InspectorSection } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { canTeleport, remedyWithout, stepInGame } from "@/lib/diagnosis/advice";
import { CALLED } from "@/lib/diagnosis/findings";
import { STALE_AFTER_MS } from "@/lib/protocol/order";
import type { HeldSeat } from "@/lib/protocol/report";
import { FINDING_TITLES, MISSING_FACTS } from "@/lib/diagnosis/wording";
import { SEATS } from "@/lib/vehicle/seats";
import { SetbackBadge } from "../rule-setback";
import { CallSection } from "./call-section";
import type { InspectionDetails } from "./details";
import { RescueProgress } from "./rescue-progress";

interface DiagnosisProps {
  details: InspectionDetails;
  onFreeSeat: (seat: HeldSeat) => void;
}

/** What is wrong, what cannot be told, and how the help is going. */
export function Diagnosis({ details, onFreeSeat }: DiagnosisProps): ReactElement {
  const { host, character, occupant, findings, cannotTell, rescue, call, nameOf } = details;
  const age = useAge(host)!;
  const hasFaults = findings.some(({ code }) => code !== CALLED);

  function freeSeat({ code, vehicle, seat }: (typeof findings)[number]): ReactElement[] {
    const isGhost = code === "ghost-occupant" || code === "both-seats";
    if (!isGhost || !vehicle || !host.supports.includes("free-seat")) return [];
    // Where the reports do not show which of two seats they are in, support can ask them.
    return (seat ? [seat] : SEATS).map((each) => (
      <Button key={each} size="sm" onClick={() => onFreeSeat({ vehicle, seat: each })}>
        {seat ? "Free the seat" : `Free the ${each.toLowerCase()} seat`}
      </Button>
    ));
  }

  function actions(finding: (typeof findings)[number]): ReactElement {
    const { who, code, since } = finding;
    return (
      <div className="-my-1 flex flex-wrap gap-1.5">
        <ReplayButton finding={{ hostId: host.id, characterId: who, code, at: new Date(since).toISOString() }} />
        {freeSeat(finding)}
      </div>
    );
  }

  return (
    <>
      {rescue && <RescueProgress rescue={rescue} hasFindings={hasFaults} />}
      {call && <CallSection call={call} name={character.name} />}
      {occupant && !host.supports.includes("rescue") && (
        <InspectorSection title="Rescue in the game">
          <p className="text-muted">
            {host.revoked
              ? `The key of ${host.name} is revoked, so no command can reach it.`
              : `${host.name} takes no rescue from Motorpool.`}{" "}
            {findings.length === 0 ? stepInGame(occupant) : "Each finding below says what can be done."}
          </p>
          {canTeleport(occupant) && <CopyBox text={character.id} label="Copy the player’s id" />}
        </InspectorSection>
      )}
      <InspectorSection title="Findings" actions={<SetbackBadge findings={findings} />}>
        {age > STALE_AFTER_MS && (
          <Notice tone="warning" title="This is not live">
            {host.name} has been quiet for <span aria-live="off">{durationText(age)}</span>. This is its last report.
          </Notice>
        )}
        {findings.length > 0 && (
          <FindingList
            findings={findings}
            names={nameOf}
            action={actions}
            remedy={(finding) => remedyWithout(finding, host.supports, occupant)}
          />
        )}
        {!hasFaults && <p className="text-muted">{withoutFindings(details)}</p>}
        {cannotTell.length > 0 && (
          <ul aria-label="Cannot tell" className="flex flex-col gap-1.5 text-xs text-muted">
            {cannotTell.map((code) => (
              <li key={code} className="flex gap-2">
                <CircleHelp className="mx-px mt-px size-3.5" />
                <p>
                  <span className="font-medium text-ink">{FINDING_TITLES[code]}: cannot tell.</span>{" "}
                  {MISSING_FACTS[code]}
                </p>
              </li>
            ))}
          </ul>
        )}
      </InspectorSection>
    </>
  );
}

function withoutFindings({ host, character, occupant, cannotTell, findings }: InspectionDetails): string {
  if (!occupant) return `${character.name} is not on ${host.name}, and holds no seat there.`;
  if (cannotTell.length > 0) return "Nothing shows, but the report cannot rule out everything.";
  return findings.length > 0 ? "The reports show no fault." : "Nothing is wrong.";
}
