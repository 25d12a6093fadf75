import { Pause, Play, SkipBack, StepBack, StepForward } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { Slider } from "@/components/ui/slider";
import { tickText } from "../clock-text";
import { usePlayer, useSandbox } from "../player/use-player";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10].map((speed) => ({ value: `${speed}`, label: `${speed}×` }));

export function Transport(): ReactElement {
  const player = usePlayer();
  const isPlaying = useSandbox((state) => state.isPlaying);
  const speed = useSandbox((state) => state.speed);
  const seekTarget = useSandbox((state) => state.seekTarget);
  const { tick, end } = useSandbox(({ snapshot }) => snapshot);
  return (
    <div
      role="group"
      aria-label="Clock"
      className="flex h-9 min-w-80 grow basis-0 items-center gap-1 sm:border-l sm:pl-2"
    >
      <IconButton size="sm" icon={SkipBack} label="Go to the start" onClick={() => player.seek(0)} />
      <IconButton size="sm" icon={StepBack} label="Step back" shortcut="," onClick={() => player.step(-1)} />
      <IconButton
        size="sm"
        variant="secondary"
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play"}
        shortcut="Space"
        onClick={() => (isPlaying ? player.pause() : player.play())}
      />
      <IconButton size="sm" icon={StepForward} label="Step forward" shortcut="." onClick={() => player.step(1)} />
      <Slider
        aria-label="Moment"
        aria-valuetext={tickText(seekTarget ?? tick)}
        min={0}
        max={end}
        value={seekTarget ?? tick}
        onChange={(chosen) => player.seek(chosen)}
        className="mx-2"
      />
      <p className="shrink-0 text-right text-xs whitespace-nowrap tabular-nums sm:min-w-24">
        <span role="timer">{tickText(tick)}</span>
        <span className="text-faint max-sm:hidden"> / {tickText(end)}</span>
      </p>
      <Select
        aria-label="Speed"
        options={SPEEDS}
        value={`${speed}`}
        onChange={(chosen) => player.set({ speed: Number(chosen) })}
        className="ml-1 w-19 shrink-0 [&_select]:h-7 [&_select]:text-xs [&_svg]:top-1.75"
      />
    </div>
  );
}
