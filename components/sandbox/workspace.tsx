import { Columns2, Download, Share2 } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { Split } from "@/components/ui/inspector";
import { PageHeader } from "@/components/ui/page";
import { AddMenu } from "./controls/add-menu";
import { FaultMenu } from "./controls/fault-menu";
import { useKeys } from "./controls/use-keys";
import { Dock } from "./dock/dock";
import { downloadScenario } from "./downloads";
import { SandboxInspector } from "./inspector/inspector";
import { ruleSetOf } from "./inspector/rules";
import type { Player } from "./player/player";
import { PlayerContext, useIsSideBySide, usePlayer, useSandbox } from "./player/use-player";
import { Viewport } from "./scene/viewport";
import { ShareDialog } from "./share-dialog";

export function Workspace({ player }: { player: Player }): ReactElement {
  return (
    <PlayerContext value={player}>
      <Panels />
    </PlayerContext>
  );
}

function Panels(): ReactElement {
  const player = usePlayer();
  const { title, switches } = useSandbox(({ info }) => info);
  const isSideBySide = useIsSideBySide();
  const [isSharing, setIsSharing] = useState(false);
  useKeys();
  useEffect(() => () => player.pause(), [player]);

  function share(): void {
    player.pause();
    setIsSharing(true);
  }

  return (
    <>
      <PageHeader
        title={<span className="block max-w-[26vw] truncate max-lg:max-w-none">{title}</span>}
        parent={{ href: "/sandbox", label: "Sandbox" }}
        meta={!isSideBySide && <Badge>{ruleSetOf(switches)?.label ?? "Some switches on"}</Badge>}
      >
        {!isSideBySide && <AddMenu />}
        {!isSideBySide && <FaultMenu />}
        <Button icon={Columns2} aria-pressed={isSideBySide} onClick={() => player.setSideBySide(!isSideBySide)}>
          <span className="max-sm:sr-only">Compare</span>
        </Button>
        <IconButton
          variant="secondary"
          icon={Download}
          label="Download the scenario"
          onClick={() => downloadScenario(player)}
        />
        <Button variant="primary" icon={Share2} onClick={share}>
          Share
        </Button>
      </PageHeader>
      <Split>
        <div className="flex min-w-0 grow divide-x max-lg:min-h-80">
          <Viewport side={0} />
          {isSideBySide && <Viewport side={1} />}
        </div>
        <SandboxInspector />
      </Split>
      <Dock />
      {isSharing && <ShareDialog onClose={() => setIsSharing(false)} />}
    </>
  );
}
