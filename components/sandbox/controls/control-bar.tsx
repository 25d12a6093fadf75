import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { StateBadge } from "@/components/ui/state-badge";
import { useControlled, useIsSideBySide, usePlayer } from "../player/use-player";
import { COMMANDS, give } from "./commands";

/** Who is under control, and what they can ask for now. */
export function ControlBar({ side }: { side: number }): ReactElement | null {
  const player = usePlayer();
  const who = useControlled(side);
  const isWatching = useIsSideBySide();
  if (!who) return null;
  const offered = isWatching ? [] : COMMANDS.filter(({ offeredIn }) => offeredIn.includes(who.state));
  const isDriving = who.state === "VehicleControlled" && who.attachment?.seat === "Driver";
  return (
    <div
      role="group"
      aria-label="Controls"
      className="floating pointer-events-auto flex min-h-10 max-w-full flex-wrap items-center justify-center gap-x-2 gap-y-1 px-3 py-1"
    >
      <span className="max-w-40 truncate font-medium">{who.name}</span>
      <StateBadge state={who.state} />
      {!isWatching && (isDriving || who.state === "PlayerControlled") && (
        <span className="flex items-center gap-1.5 px-1 text-xs text-muted">
          {isDriving ? "Drive" : "Walk"} <Kbd>WASD</Kbd>
        </span>
      )}
      {/* Keyed by place, so that the keyboard's focus stays in the bar when the state changes. */}
      {offered.map((command, place) => (
        <Button
          key={place}
          size="sm"
          icon={command.icon}
          aria-keyshortcuts={command.key}
          onClick={() => give(player, command)}
        >
          {command.label}
          {command.key && <Kbd aria-hidden>{command.key}</Kbd>}
        </Button>
      ))}
    </div>
  );
}
