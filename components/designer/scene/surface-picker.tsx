import { useThree } from "@react-three/fiber";
import { useEffect } from "react";
import { useEditor } from "@/components/designer/editor/editor-context";
import { snapped } from "@/components/designer/editor/moves";
import { pointOnSurface } from "@/components/designer/editor/surface-pick";
import type { Vec3 } from "@/lib/space/vector";
import { DRAG_THRESHOLD } from "./figures";
import { rayThrough } from "./pointer";

/** While it is mounted, the selected figure follows the pointer over the vehicle, and a click puts it there. */
export function SurfacePicker(): null {
  const { layoutStore, view } = useEditor();
  const get = useThree((state) => state.get);
  const surface = useThree((state) => state.events.connected as HTMLElement | undefined);

  useEffect(() => {
    if (!surface) return;
    let press: PointerEvent | undefined;

    function pointAt(event: PointerEvent): Vec3 | null {
      const { geometry, inGame } = layoutStore.getState();
      const { selected, snap, ...look } = view.getState();
      const { origin, direction } = rayThrough(event, get());
      const ray = { origin: origin.toArray(), direction: direction.toArray() };
      const point = geometry && pointOnSurface(geometry, selected, ray, look);
      if (!point) return null;
      // The height is the surface's, whatever the grid.
      const [x, y] = snapped(inGame[selected], point, snap);
      return [x, y, point[2]];
    }

    function hover(event: PointerEvent): void {
      const position = event.buttons === 0 && pointAt(event);
      view.setState(({ selected }) => ({ preview: position ? { name: selected, position } : null }));
    }

    function release(event: PointerEvent): void {
      const isClick =
        press?.button === 0 &&
        Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_THRESHOLD;
      const point = isClick && pointAt(event);
      if (!point) return;
      layoutStore.getState().placeInGame(view.getState().selected, point);
      view.setState({ isPicking: false });
    }

    const listening = new AbortController();
    const { signal } = listening;
    surface.addEventListener("pointerdown", (event) => (press = event), { signal });
    surface.addEventListener("pointermove", hover, { signal });
    surface.addEventListener("pointerup", release, { signal });
    return () => {
      listening.abort();
      view.setState({ preview: null });
    };
  }, [surface, get, layoutStore, view]);

  return null;
}
