import { addAfterEffect, useThree } from "@react-three/fiber";
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { Vector3, type Group } from "three";
import type { Vec3 } from "@/lib/space/vector";

const TAG =
  "pointer-events-none absolute top-0 left-0 rounded-sm border-l-[3px] bg-raised/90 px-1.5 py-0.5 text-2xs font-medium whitespace-nowrap text-ink tabular-nums shadow-control";

interface LabelProps {
  position?: Vec3;
  /** The colour of the tag's edge. */
  colour?: string;
  text: string;
}

/** A tag of real text that stands on a point of the scene and follows it. */
export function Label({ position, colour, text }: LabelProps): ReactNode {
  const get = useThree((state) => state.get);
  const anchor = useRef<Group>(null);
  const [tag] = useState(() => Object.assign(document.createElement("span"), { className: TAG, hidden: true }));

  useLayoutEffect(() => {
    tag.textContent = text;
    tag.style.borderLeftColor = colour ?? "";
    tag.style.borderLeftWidth = colour ? "" : "0";
  }, [tag, text, colour]);

  useEffect(() => {
    get().gl.domElement.after(tag);
    get().invalidate();
    // After the frame, when everything that moves in it has moved.
    const stop = addAfterEffect(() => {
      if (!anchor.current) return;
      const { camera, size } = get();
      const { x, y, z } = new Vector3().setFromMatrixPosition(anchor.current.matrixWorld).project(camera);
      const [left, top] = [((1 + x) * size.width) / 2, ((1 - y) * size.height) / 2].map(Math.round);
      tag.hidden = Math.abs(z) > 1;
      tag.style.transform = `translate(${left}px, ${top}px) translate(-50%, -100%)`;
    });
    return () => {
      stop();
      tag.remove();
    };
  }, [tag, get]);

  return <group ref={anchor} position={position} />;
}
