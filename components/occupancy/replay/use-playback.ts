import { useEffect, useEffectEvent, useState } from "react";
import type { Frame } from "@/lib/diagnosis/recording/recording";
import { clamp } from "@/lib/space/vector";

export interface Playback {
  /** As a frame's `at`. */
  time: number;
  start: number;
  end: number;
  isPlaying: boolean;
  speed: number;
  setSpeed(speed: number): void;
  toggle(): void;
  /** Pauses there. */
  seek(time: number): void;
  /** To the next report, or the one before. */
  step(direction: 1 | -1): void;
}

export function usePlayback(frames: Frame[], opensAt: number): Playback {
  const [start, end] = [frames[0]!.at, frames.at(-1)!.at];
  const [time, setTime] = useState(clamp(opensAt, start, end));
  const [isPlaying, setIsPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  if (isPlaying && time >= end) setIsPlaying(false);

  const advance = useEffectEvent((ms: number) => setTime((shown) => Math.min(end, shown + ms * speed)));
  useEffect(() => {
    if (!isPlaying) return;
    let last: number | undefined;
    let request = requestAnimationFrame(function draw(now) {
      advance(now - (last ?? now));
      last = now;
      request = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying]);

  function seek(to: number): void {
    setIsPlaying(false);
    setTime(clamp(to, start, end));
  }

  function toggle(): void {
    if (!isPlaying && time >= end) setTime(start);
    setIsPlaying(!isPlaying);
  }

  function step(direction: 1 | -1): void {
    const next = direction > 0 ? frames.find(({ at }) => at > time) : frames.findLast(({ at }) => at < time);
    seek(next?.at ?? time);
  }

  return { time, start, end, isPlaying, speed, setSpeed, toggle, seek, step };
}
