"use client";

import { useQuery } from "@tanstack/react-query";
import { Gamepad2, HandHelping } from "lucide-react";
import type { ReactElement } from "react";
import { POLLED } from "@/components/occupancy/age";
import { HostLine } from "@/components/occupancy/host-status";
import { SupportHistory } from "@/components/occupancy/support-history";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { InspectorSection } from "@/components/ui/inspector";
import { Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import { isOpen } from "@/lib/protocol/commands";
import type { Subject } from "../desk-params";
import { RescueDialog, SandboxDialog } from "../dialogs";
import { Diagnosis } from "./diagnosis";
import { detailsOf, type InspectionDetails } from "./details";
import { Panel, PlayerHeading, SteamId } from "./panel";
import { Records } from "./records";
import { Timeline } from "./timeline";
import { VehicleSections } from "./vehicle-sections";

/** All that a host says of one character, and what support can do about it. */
export function CharacterInspector({ subject, onClose }: { subject: Subject; onClose: () => void }): ReactElement {
  const query = useQuery(queries.desk.inspect.queryOptions({ input: subject, select: detailsOf, ...POLLED }));
  const open = useOpenDialog();
  return (
    <Panel onClose={onClose}>
      <Loaded query={query}>
        {(details) => (
          <>
            <InspectorTitle details={details} subject={subject} />
            <div className="relative grid min-h-0 grow grid-cols-1 overflow-y-auto @2xl:grid-cols-[minmax(0,4fr)_minmax(0,3fr)]">
              <div className="flex flex-col @max-2xl:border-b @2xl:border-r">
                <Diagnosis details={details} onFreeSeat={(seat) => open(RescueDialog, { details, seat })} />
                {details.occupant && <Records details={details} occupant={details.occupant} />}
                <Timeline details={details} />
              </div>
              <div className="flex flex-col">
                <VehicleSections details={details} />
                <InspectorSection title="History">
                  <SupportHistory characterId={subject.characterId} />
                </InspectorSection>
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function InspectorTitle({ details, subject }: { details: InspectionDetails; subject: Subject }): ReactElement {
  const { host, character, occupant, rescue } = details;
  const open = useOpenDialog();
  return (
    <header className="grid shrink-0 grid-cols-[minmax(0,1fr)_auto] gap-x-4 border-b py-2 pr-12 pl-4">
      <PlayerHeading character={character} />
      <div className="col-span-2 row-start-2 flex min-h-7 flex-wrap items-center gap-x-3">
        <HostLine host={host} />
        <SteamId character={character} />
      </div>
      {occupant && (
        <div className="flex gap-2 @max-lg:col-span-2 @max-lg:row-start-3 @max-lg:my-1">
          <Button icon={Gamepad2} onClick={() => open(SandboxDialog, { subject })}>
            Open in sandbox
          </Button>
          {host.supports.includes("rescue") && (
            <Button
              variant="primary"
              icon={HandHelping}
              busy={rescue !== null && isOpen(rescue.status)}
              onClick={() => open(RescueDialog, { details })}
            >
              Rescue
            </Button>
          )}
        </div>
      )}
    </header>
  );
}
