import type { ReactElement } from "react";
import { Segmented } from "@/components/ui/segmented";
import { SIDE_NAMES } from "./player/state";
import { useIsSideBySide, usePlayer, useSandbox } from "./player/use-player";

const OPTIONS = SIDE_NAMES.map((label, side) => ({ value: `${side}`, label }));

/** Chooses which of two runs the panels show. It is absent while there is only one. */
export function SideChoice({ className }: { className?: string }): ReactElement | null {
  const player = usePlayer();
  const side = useSandbox((state) => state.side);
  if (!useIsSideBySide()) return null;
  return (
    <Segmented
      label="Side shown"
      size="sm"
      options={OPTIONS}
      value={`${side}`}
      onChange={(chosen) => player.set({ side: Number(chosen) })}
      className={className}
    />
  );
}
