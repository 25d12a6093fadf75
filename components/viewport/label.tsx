import { addAfterEffect, useThree } from "@react-three/fiber";
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { Vector3, type Group } from "three";
import { keepLabelsApart } from "@/components/ui/keep-labels-apart";
import type { Vec3 } from "@/lib/space/vector";

/** A raised tag has a line down to its point, which passes behind the tags under it. */
const TAG =
  "pointer-events-none absolute top-0 left-0 z-[calc(999-var(--raised))] rounded-sm border-l-[3px] bg-raised px-1.5 py-0.5 text-2xs font-medium whitespace-nowrap text-ink tabular-nums shadow-control after:absolute after:top-full after:left-1/2 after:h-[calc(var(--raised)*1px)] after:w-px after:bg-muted/60";

/** How far a tag may be moved to clear the others, in pixels: three rows. */
const REACH = 66;

/** For each canvas, the functions that put its tags on their points. */
const followers = new Map<HTMLElement, Set<() => void>>();

// After the frame, when everything that moves in it has moved.
addAfterEffect(() => {
  for (const [canvas, follows] of followers) {
    for (const follow of follows) follow();
    if (canvas.parentElement) keepLabelsApart(canvas.parentElement, REACH);
  }
});

interface LabelProps {
  position?: Vec3;
  /** The colour of the tag's edge. */
  colour?: string;
  text: string;
  /** Of tags that meet, the one with the highest keeps its place. */
  priority?: number;
}

/** A tag of real text that stands on a point of the scene and follows it. */
export function Label({ position, colour, text, priority = 0 }: LabelProps): ReactNode {
  const get = useThree((state) => state.get);
  const anchor = useRef<Group>(null);
  const [tag] = useState(() => Object.assign(document.createElement("span"), { className: TAG, hidden: true }));

  useLayoutEffect(() => {
    tag.textContent = text;
    tag.dataset.label = `${priority}`;
    tag.style.borderLeftColor = colour ?? "";
    tag.style.borderLeftWidth = colour ? "" : "0";
    get().invalidate();
  }, [tag, text, colour, priority, get]);

  useEffect(() => {
    function follow(): void {
      if (!anchor.current) return;
      const { camera, size } = get();
      const { x, y, z } = new Vector3().setFromMatrixPosition(anchor.current.matrixWorld).project(camera);
      const [left, top] = [((1 + x) * size.width) / 2, ((1 - y) * size.height) / 2].map(Math.round);
      tag.hidden = Math.abs(z) > 1;
      tag.style.transform = `translate(${left}px, ${top}px) translate(-50%, -100%)`;
    }

    const canvas = get().gl.domElement;
    const follows = followers.get(canvas) ?? new Set();
    followers.set(canvas, follows.add(follow));
    canvas.after(tag);
    return () => {
      follows.delete(follow);
      if (follows.size === 0) followers.delete(canvas);
      tag.remove();
    };
  }, [tag, get]);

  return <group ref={anchor} position={position} />;
}
