import { useThree } from "@react-three/fiber";
import { useEffect, useLayoutEffect } from "react";
import type { OrthographicCamera, PerspectiveCamera } from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";

export type Controls = OrbitControls<PerspectiveCamera | OrthographicCamera>;

/** Makes the stage look through the controls' camera, and gives them the pointer. */
export function useControls(controls: Controls): void {
  const get = useThree((state) => state.get);
  const surface = useThree((state) => state.events.connected as HTMLElement | undefined);

  useLayoutEffect(() => {
    const { set, camera: previous } = get();
    set({ camera: controls.object, controls });
    return () => set({ camera: previous, controls: null });
  }, [controls, get]);

  useEffect(() => {
    if (!surface) return;
    const redraw = (): void => get().invalidate();
    controls.connect(surface);
    controls.addEventListener("change", redraw);
    return () => {
      controls.removeEventListener("change", redraw);
      controls.disconnect();
    };
  }, [controls, surface, get]);
}
