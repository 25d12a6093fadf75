import { Map as MapIcon, Video } from "lucide-react";
import type { ReactElement } from "react";
import { Segmented } from "@/components/ui/segmented";
import { Stage } from "@/components/viewport/stage";
import { ControlBar } from "../controls/control-bar";
import { SIDE_NAMES } from "../player/state";
import { useIsSideBySide, usePlayer, useSandbox } from "../player/use-player";
import { Alerts, Commentary } from "./commentary";
import { World } from "./world";

const CAMERAS = [
  { value: "follow", label: "Follow camera", icon: Video, iconOnly: true },
  { value: "overhead", label: "Overhead camera", icon: MapIcon, iconOnly: true },
] as const;

/** One run in 3D, with what has just been decided and the controls laid over it. */
export function Viewport({ side }: { side: number }): ReactElement {
  const player = usePlayer();
  const camera = useSandbox((state) => state.camera);
  const name = useIsSideBySide() ? SIDE_NAMES[side] : undefined;
  return (
    <section aria-label={name ?? "Viewport"} className="relative min-w-0 grow basis-0">
      <div className="absolute inset-0">
        <Stage
          label="The sandbox in 3D. The Occupancy panel says the same in words."
          withoutWebGL="The controls, panels and timeline all work without it."
        >
          <World side={side} />
        </Stage>
      </div>
      <div className="pointer-events-none absolute inset-2 flex flex-col items-center gap-2">
        <div className="flex w-full grow items-start justify-between gap-2">
          <div className="flex min-w-0 flex-col items-start gap-1.5">
            {name && <h2 className="floating px-2.5 py-1 font-semibold">{name}</h2>}
            <Alerts side={side} />
          </div>
          <Segmented
            label="Camera"
            size="sm"
            options={CAMERAS}
            value={camera}
            onChange={(mode) => player.set({ camera: mode })}
            className="pointer-events-auto shadow-control"
          />
        </div>
        <Commentary side={side} />
        <ControlBar side={side} />
      </div>
    </section>
  );
}
