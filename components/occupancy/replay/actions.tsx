import { useMutation } from "@tanstack/react-query";
import { Gamepad2 } from "lucide-react";
import type { ReactElement } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { errorText } from "@/components/ui/error-text";
import { openInSandbox } from "@/components/viewport/open-in-sandbox";
import type { Replay } from "@/lib/api/contract/replays";
import { replayPath } from "./paths";

export function ReplayActions({ replay }: { replay: Replay }): ReactElement {
  const { id } = replay;
  const reenact = useMutation({
    async mutationFn() {
      const { scenarioFromRecording } = await import("@/lib/sandbox/builders/from-recording");
      const { scenario, notes } = scenarioFromRecording(replay);
      openInSandbox(scenario, notes);
    },
    onError: (error) => toast.error(errorText(error)),
  });
  return (
    <>
      {id && <CopyButton text={() => location.origin + replayPath(id)}>Copy link</CopyButton>}
      <Button icon={Gamepad2} busy={reenact.isPending} onClick={() => reenact.mutate()}>
        Open in sandbox
      </Button>
    </>
  );
}
