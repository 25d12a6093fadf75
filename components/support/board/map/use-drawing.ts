import { useEffect, useRef, type RefObject } from "react";
import { POLLED } from "@/components/occupancy/age";
import { usePalette } from "@/components/ui/use-palette";
import type { QueueItem } from "@/lib/api/contract/desk";
import { drawMap } from "./draw-map";
import { glideBetween, type Glide, type Places } from "./glide";
import { marksOf, type Marks, type View } from "./marks";

/** The time between two answers, so that a mark is still moving when its next place comes. */
const GLIDE_MS = POLLED.refetchInterval;
/** No frame is drawn for less movement than this. */
const LEAST_MOVE_PX = 0.5;

interface Subject {
  places: Places;
  queue: QueueItem[];
  view: View;
  focused: string | undefined;
}

type Timed = Glide & { startedAt: number };

const shareOf = ({ startedAt }: Timed): number => Math.min((performance.now() - startedAt) / GLIDE_MS, 1);

/** Keeps a canvas drawn, and returns the marks as they last were. With no canvas it does no work. */
export function useDrawing(canvas: HTMLCanvasElement | null, subject: Subject): RefObject<Marks | undefined> {
  const { places, queue, view, focused } = subject;
  const palette = usePalette();
  const glide = useRef<Timed>(undefined);
  const drawn = useRef<Marks>(undefined);

  useEffect(() => {
    const last = matchMedia("(prefers-reduced-motion)").matches ? undefined : glide.current;
    glide.current = { ...glideBetween(last?.at(shareOf(last)) ?? places, places), startedAt: performance.now() };
  }, [places]);

  useEffect(() => {
    if (!canvas) return;
    const motion = glide.current!;
    let request = 0;

    function draw(size: DOMRectReadOnly, drawnShare?: number): void {
      const share = shareOf(motion);
      if (drawnShare === undefined || share === 1 || (share - drawnShare) * motion.reach * view.k >= LEAST_MOVE_PX) {
        drawn.current = marksOf(motion.at(share), queue, view);
        drawMap(canvas!, { marks: drawn.current, view, focused, palette, width: size.width, height: size.height });
        drawnShare = share;
      }
      if (share < 1 && motion.reach > 0) request = requestAnimationFrame(() => draw(size, drawnShare));
    }

    // An observer also reports once at its start, before the paint.
    const observer = new ResizeObserver(([entry]) => {
      cancelAnimationFrame(request);
      draw(entry!.contentRect);
    });
    observer.observe(canvas);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(request);
    };
  }, [canvas, places, queue, view, focused, palette]);

  return drawn;
}
