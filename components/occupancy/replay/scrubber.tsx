import { Pause, Play, StepBack, StepForward, Target } from "lucide-react";
import type { CSSProperties, ReactElement } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { Slider } from "@/components/ui/slider";
import type { Replay } from "@/lib/api/contract/replays";
import { CALLED } from "@/lib/diagnosis/findings";
import { GAP_MS } from "@/lib/diagnosis/recording/motion";
import { faultFrame } from "@/lib/diagnosis/recording/recording";
import type { Playback } from "./use-playback";
import { momentText } from "./wording";

const SPEEDS = [0.25, 0.5, 1, 2, 4].map((speed) => ({ value: `${speed}`, label: `${speed}×` }));

interface ScrubberProps {
  playback: Playback;
  replay: Replay;
  /** The moments at which something happened to the character. */
  marks: number[];
}

export function Scrubber({ playback, replay: { frames, code, exit }, marks }: ScrubberProps): ReactElement {
  const { time, start, end, isPlaying, speed, setSpeed, toggle, seek, step } = playback;
  const faultAt = faultFrame(frames).at;
  const share = (at: number): number => (100 * (at - start)) / (end - start || 1);
  const span = (from: number, to: number): CSSProperties => ({ left: `${share(from)}%`, right: `${100 - share(to)}%` });
  return (
    <div role="group" aria-label="Playback" className="flex shrink-0 flex-wrap items-center gap-1 border-t px-3 py-2">
      <IconButton size="sm" icon={StepBack} label="Report before" shortcut="←" onClick={() => step(-1)} />
      <IconButton
        size="sm"
        variant="primary"
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play"}
        shortcut="Space"
        onClick={toggle}
      />
      <IconButton size="sm" icon={StepForward} label="Next report" shortcut="→" onClick={() => step(1)} />
      <IconButton size="sm" icon={Target} label="Go to the fault" shortcut="F" onClick={() => seek(faultAt)} />
      <div className="relative mx-2 flex grow py-3 @max-lg:order-first @max-lg:basis-full">
        {/* Inset by half the thumb, whose centre is what points at a moment. */}
        <div aria-hidden className="pointer-events-none absolute inset-x-1.75 inset-y-0">
          {frames.slice(1).map(({ at }, index) => {
            const from = frames[index]!.at;
            const hatch = "bg-[repeating-linear-gradient(135deg,var(--color-line-strong)_0_2px,transparent_2px_5px)]";
            return (
              at - from > GAP_MS && <span key={at} className={`absolute inset-y-3.5 ${hatch}`} style={span(from, at)} />
            );
          })}
          {marks.map((at) => (
            <span key={at} className="absolute bottom-1.5 h-1.5 w-px bg-muted" style={{ left: `${share(at)}%` }} />
          ))}
          <span className="absolute top-3 bottom-1.5 -ml-px w-0.5 bg-danger" style={{ left: `${share(faultAt)}%` }} />
          <span
            className="absolute -top-0.5 -translate-x-1/2 text-2xs font-medium text-danger"
            style={{ left: `${share(faultAt)}%` }}
          >
            {code === CALLED ? "Call" : "Fault"}
          </span>
          {exit && (
            <span
              className="absolute -bottom-2 -translate-x-1/2 text-2xs text-muted"
              style={{ left: `${share(exit.at)}%` }}
            >
              Exit
            </span>
          )}
        </div>
        <Slider
          aria-label="Moment"
          aria-valuetext={momentText(time)}
          min={start}
          max={end}
          value={Math.round(time)}
          onChange={seek}
          className="relative"
        />
      </div>
      <span role="timer" className="ml-auto w-14 text-right text-xs whitespace-nowrap tabular-nums">
        {momentText(time)}
      </span>
      <Select
        aria-label="Speed"
        options={SPEEDS}
        value={`${speed}`}
        onChange={(chosen) => setSpeed(Number(chosen))}
        className="ml-1 w-19 shrink-0"
      />
    </div>
  );
}
