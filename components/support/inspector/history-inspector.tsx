"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { SupportHistory } from "@/components/occupancy/support-history";
import { InspectorSection } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import { Panel, PlayerHeading, SteamId } from "./panel";

interface HistoryInspectorProps {
  characterId: string;
  /** Why no more can be shown, where more was asked for. */
  why?: string;
  onClose: () => void;
}

/** What is on record of someone of whom there is no report. */
export function HistoryInspector({ characterId, why, onClose }: HistoryInspectorProps): ReactElement {
  const query = useQuery(queries.desk.history.queryOptions({ input: { characterId } }));
  return (
    <Panel onClose={onClose}>
      <Loaded query={query}>
        {({ character }) => (
          <>
            <header className="shrink-0 border-b py-2 pr-12 pl-4">
              <PlayerHeading character={character} />
              <div className="flex min-h-7 flex-wrap items-center gap-x-3">
                <span className="text-xs wrap-anywhere text-muted">
                  Id <code>{character.id}</code>
                </span>
                <SteamId character={character} />
              </div>
            </header>
            <div className="relative min-h-0 grow overflow-y-auto">
              <InspectorSection title="History" className="max-w-2xl">
                {why && (
                  <Notice tone="warning" title="No rescue can be sent">
                    {why}
                  </Notice>
                )}
                <SupportHistory characterId={characterId} />
              </InspectorSection>
            </div>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
