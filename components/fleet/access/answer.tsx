"use client";

import { ArchiveRestore, Check, Gamepad2, KeyRound, UserPlus, X } from "lucide-react";
import type { ReactElement } from "react";
import { CharacterLink, GroupLink, namedVehicle, VehicleLink } from "@/components/ui/links";
import { GiveDialog, JoinDialog } from "@/components/fleet/dialogs";
import { ReleaseImpoundButton } from "@/components/fleet/vehicles/impound-notices";
import { useMay } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Box, Section } from "@/components/ui/page";
import { pathTo } from "@/components/ui/paths";
import { Time } from "@/components/ui/time";
import { vehicleInSandbox } from "@/components/viewport/open-in-sandbox";
import type { Explanation } from "@/lib/api/contract/access";

type Evidence = NonNullable<Explanation["decidedBy"]> | Explanation["nearMisses"][number];

const EVIDENCE_LABELS: Record<Evidence["type"], string> = {
  owner: "Ownership",
  "owning-group": "Ownership",
  grant: "Grant",
  group: "Membership",
  "too-low": "Too low",
  expired: "Expired",
  revoked: "Revoked",
  replaced: "Replaced",
  transferred: "Owner changed",
  removed: "Removed",
  "left-group": "Taken out",
  "former-owner": "Former owner",
  "not-yet": "Given later",
  "not-member": "Not a member",
  impounded: "Impounded",
  "left-owning-group": "Taken out",
  "not-in-owning-group": "Not a member",
};

export function Answer({ explanation, isNow }: { explanation: Explanation; isNow: boolean }): ReactElement {
  const { character, vehicle, allowed, sentence, at, decidedBy, nearMisses } = explanation;
  const Mark = allowed ? Check : X;
  return (
    <>
      <Box role="group" aria-label="Verdict">
        <div className="flex gap-3.5 p-5">
          <span
            className={cn(
              "flex size-9 shrink-0 items-center justify-center rounded-full bg-current/12",
              allowed ? "text-success" : "text-danger",
            )}
          >
            <Mark className="size-5 stroke-2" />
          </span>
          <div className="flex min-w-0 flex-col gap-1">
            <p className="text-xs text-muted">
              <strong className={cn("font-semibold", allowed ? "text-success" : "text-danger")}>
                {allowed ? "Allowed" : "Refused"}
              </strong>{" "}
              {isNow ? (
                "now"
              ) : (
                <>
                  on <Time value={at} />
                </>
              )}
            </p>
            <p className="text-base font-medium text-pretty wrap-anywhere">{sentence}</p>
            <Mends explanation={explanation} />
          </div>
        </div>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t bg-sunken py-2 pr-3 pl-5">
          <CharacterLink character={character} />
          <VehicleLink vehicle={vehicle} />
          <ButtonLink
            variant="ghost"
            size="sm"
            icon={Gamepad2}
            href={vehicleInSandbox(vehicle.id, character.id)}
            className="ml-auto"
          >
            Open in sandbox
          </ButtonLink>
        </div>
      </Box>
      {decidedBy && <EvidenceList title="Decided by" items={[decidedBy]} />}
      {nearMisses.length > 0 && <EvidenceList title="Near misses" items={nearMisses} />}
    </>
  );
}

function Mends({ explanation }: { explanation: Explanation }): ReactElement | null {
  const { mends, removed, impounded, mendedByRelease, allowed, character, vehicle } = explanation;
  const open = useOpenDialog();
  const isAdmin = useMay("administer");
  const hasMend = mends.length + removed.length > 0 || mendedByRelease;
  if (impounded && !allowed && !hasMend)
    return (
      <p className="text-muted">A release would not be enough, and no access can be given while it is impounded.</p>
    );
  if (!hasMend || (allowed && removed.length > 0)) return null;
  if (!isAdmin) return <p className="text-muted">An admin can mend this from the same page.</p>;
  return (
    <div className="mt-2.5 flex flex-wrap gap-2">
      {removed.map((kind) => (
        <ButtonLink key={kind} icon={ArchiveRestore} href={pathTo(kind, explanation[kind].id)}>
          Open the {kind} to restore it
        </ButtonLink>
      ))}
      {mendedByRelease && <ReleaseImpoundButton vehicle={vehicle} primary />}
      {mends.map((mend) =>
        mend.type === "grant" ? (
          <Button
            key="grant"
            variant="primary"
            icon={KeyRound}
            onClick={() =>
              open(GiveDialog, {
                vehicle: namedVehicle(vehicle),
                grantee: { type: "character", ...character },
                level: mend.level,
              })
            }
          >
            Give {mend.level} access
          </Button>
        ) : (
          <Button
            key={mend.group.id}
            icon={UserPlus}
            onClick={() => open(JoinDialog, { group: mend.group, characterIds: [character.id], who: character.name })}
          >
            <span className="max-w-52 truncate">Add to {mend.group.name}</span>
          </Button>
        ),
      )}
    </div>
  );
}

function EvidenceList({ title, items }: { title: string; items: Evidence[] }): ReactElement {
  return (
    <Section title={title}>
      <Box>
        <ul className="divide-y">
          {items.map(({ type, sentence, group }, index) => (
            <li key={index} className="flex items-start gap-x-3 gap-y-1 px-4 py-3 max-sm:flex-col">
              <span className="flex w-28 shrink-0">
                <Badge>{EVIDENCE_LABELS[type]}</Badge>
              </span>
              <p className="min-w-0 grow wrap-anywhere">{sentence}</p>
              {group && <GroupLink group={group} />}
            </li>
          ))}
        </ul>
      </Box>
    </Section>
  );
}
