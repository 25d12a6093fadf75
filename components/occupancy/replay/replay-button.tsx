"use client";

import { Play } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import type { FindingKey } from "@/lib/api/contract/replays";

const ReplayDialog = dynamic(async () => (await import("./replay-dialog")).ReplayDialog);

/** Plays the minute before a finding. */
export function ReplayButton({ finding }: { finding: FindingKey }): ReactElement {
  const open = useOpenDialog();
  return (
    <Button size="sm" icon={Play} onClick={() => open(ReplayDialog, { finding })}>
      Replay
    </Button>
  );
}
