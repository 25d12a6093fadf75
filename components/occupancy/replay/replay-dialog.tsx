"use client";

import { useQuery } from "@tanstack/react-query";
import { Maximize2, VideoOff } from "lucide-react";
import type { ReactElement } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { Empty, Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import type { FindingKey } from "@/lib/api/contract/replays";
import { RECORDING_LIMITS } from "@/lib/diagnosis/recording/recording";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import { ReplayActions } from "./actions";
import { replayPath } from "./paths";
import { ReplayPlayer } from "./player";
import { titleOf } from "./wording";

const WHILE_RECORDING_MS = 2000;

export function ReplayDialog({ finding, onClose }: Closable & { finding: FindingKey }): ReactElement {
  const query = useQuery(
    queries.replays.ofFinding.queryOptions({
      input: finding,
      refetchInterval: ({ state }) => state.data?.replay?.id === null && WHILE_RECORDING_MS,
    }),
  );
  const replay = query.data?.replay;
  const footer = replay && (
    <>
      {replay.id && (
        <ButtonLink variant="ghost" icon={Maximize2} href={replayPath(replay.id)} className="mr-auto max-sm:hidden">
          Open as a page
        </ButtonLink>
      )}
      <ReplayActions replay={replay} />
    </>
  );
  return (
    <Dialog size="xl" title={replay ? titleOf(replay) : FINDING_TITLES[finding.code]} footer={footer} onClose={onClose}>
      <Loaded query={query}>
        {({ replay }) =>
          replay ? (
            <ReplayPlayer replay={replay} className="-mx-5 -mt-1 -mb-5 border-t max-md:shrink-0 md:h-[64dvh]" />
          ) : (
            <Empty icon={VideoOff} title="This finding has no recording">
              The oldest recordings go once newer ones fill {RECORDING_LIMITS.megabytes.real} MB. None is made if
              Motorpool is cut off in the seconds after a finding.
            </Empty>
          )
        }
      </Loaded>
    </Dialog>
  );
}
