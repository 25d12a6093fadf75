"use client";

import dynamic from "next/dynamic";
import { useEffect, type ReactElement } from "react";
import { CallStatusBadge, PlayerWords } from "@/components/occupancy/call";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { InspectorSection } from "@/components/ui/inspector";
import { Time } from "@/components/ui/time";
import { api } from "@/lib/api/client";
import type { Call } from "@/lib/api/contract/calls";

const CloseCallDialog = dynamic(async () => (await import("./close-call-dialog")).CloseCallDialog);

/** The player is told that staff know only once the call has been in view, which a tab in the background is not. */
function useMarkSeen({ id, status }: Call): void {
  useEffect(() => {
    if (status !== "received") return;
    const mark = (): void => void (document.hidden || api.calls.see({ id }).catch(() => {}));
    mark();
    document.addEventListener("visibilitychange", mark);
    return () => document.removeEventListener("visibilitychange", mark);
  }, [id, status]);
}

export function CallSection({ call, name }: { call: Call; name: string }): ReactElement {
  const open = useOpenDialog();
  useMarkSeen(call);
  return (
    <InspectorSection
      title="Call for help"
      actions={
        !call.endedAt && (
          <Button size="sm" className="mr-1.5" onClick={() => open(CloseCallDialog, { call, name })}>
            Close the call
          </Button>
        )
      }
    >
      {call.text ? <PlayerWords text={call.text} /> : <p className="text-muted">{name} wrote nothing.</p>}
      <p className="flex flex-wrap items-center gap-2 text-xs text-muted">
        <CallStatusBadge call={call} />
        <Time value={call.calledAt} format="time" />
      </p>
    </InspectorSection>
  );
}
