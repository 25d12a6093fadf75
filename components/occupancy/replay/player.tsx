"use client";

import dynamic from "next/dynamic";
import { useEffect, useRef, type KeyboardEvent, type ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { Loading } from "@/components/ui/states";
import type { Replay } from "@/lib/api/contract/replays";
import { troubleAt } from "@/lib/diagnosis/recording/motion";
import { faultFrame } from "@/lib/diagnosis/recording/recording";
import { Scrubber } from "./scrubber";
import { Story, useEvents } from "./story";
import { usePlayback } from "./use-playback";

const ReplayScene = dynamic(async () => (await import("./scene")).ReplayScene, {
  ssr: false,
  loading: () => <Loading />,
});

/** It opens this long before the trouble began. */
const LEAD_MS = 3000;

/** A recording in 3D with its scrubber, beside what happened in words. */
export function ReplayPlayer({ replay, className }: { replay: Replay; className?: string }): ReactElement {
  const { frames } = replay;
  const fault = faultFrame(frames);
  const playback = usePlayback(frames, troubleAt(replay) - LEAD_MS);
  const events = useEvents(replay);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => root.current?.focus({ preventScroll: true }), []);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const isTaken = target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
    const action = {
      " ": playback.toggle,
      ArrowLeft: () => playback.step(-1),
      ArrowRight: () => playback.step(1),
      Home: () => playback.seek(playback.start),
      End: () => playback.seek(playback.end),
      f: () => playback.seek(fault.at),
    }[key === "F" ? "f" : key];
    if (!action || isTaken || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    action();
  }

  return (
    <div
      ref={root}
      role="group"
      aria-label="Replay"
      tabIndex={-1}
      onKeyDown={onKeyDown}
      className={cn("flex min-h-0 grow outline-none max-md:flex-col", className)}
    >
      <div className="@container flex min-w-0 grow flex-col max-md:shrink-0 max-md:grow-0">
        <div className="flex min-h-0 grow bg-viewport max-md:h-[42dvh]">
          <ReplayScene replay={replay} time={playback.time} />
        </div>
        <Scrubber playback={playback} replay={replay} marks={[...new Set(events.map(({ at }) => at))]} />
      </div>
      <div className="relative flex shrink-0 flex-col max-md:border-t md:w-76 md:overflow-y-auto md:border-l">
        <Story replay={replay} events={events} playback={playback} />
      </div>
    </div>
  );
}
