import { useThree, type ThreeEvent } from "@react-three/fiber";
import { useState } from "react";
import { Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Controls } from "@/components/viewport/use-controls";
import { add, distance, rounded, type Vec3 } from "@/lib/space/vector";

/** A press that travels less is a click. In inches. */
const LEAST_DRAG = 3;

interface Drag {
  /** Where to draw the thing: under the pointer while it is dragged, and otherwise where it is. */
  position: Vec3;
  start: (event: ThreeEvent<PointerEvent>) => void;
}

/** Drags a thing over the ground. Only the drop is a step, so a drag is one line of the scenario. */
export function useDrag(position: Vec3, onDrop: (position: Vec3) => void): Drag {
  const get = useThree((state) => state.get);
  const [held, setHeld] = useState<Vec3 | null>(null);

  function start(event: ThreeEvent<PointerEvent>): void {
    if (event.button !== 0) return;
    event.stopPropagation();
    const { camera, gl } = get();
    const controls = get().controls as Controls;
    const grip = event.point;
    const level = new Plane(new Vector3(0, 0, 1), -grip.z);
    const dragging = new AbortController();
    const options = { signal: dragging.signal, capture: true };
    let place = position;

    function follow({ clientX, clientY }: PointerEvent): void {
      const { left, top, width, height } = gl.domElement.getBoundingClientRect();
      const caster = new Raycaster();
      caster.setFromCamera(new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2), camera);
      const hit = caster.ray.intersectPlane(level, new Vector3());
      if (!hit) return;
      place = rounded(add(position, [Math.round(hit.x - grip.x), Math.round(hit.y - grip.y), 0]));
      setHeld(place);
    }

    function end({ type }: PointerEvent): void {
      dragging.abort();
      controls.enabled = true;
      setHeld(null);
      if (type === "pointerup" && distance(place, position) >= LEAST_DRAG) onDrop(place);
    }

    controls.enabled = false;
    window.addEventListener("pointermove", follow, options);
    window.addEventListener("pointerup", end, options);
    window.addEventListener("pointercancel", end, options);
  }

  return { position: held ?? position, start };
}
