import { useThree, type Size } from "@react-three/fiber";
import { useEffect, useLayoutEffect } from "react";
import { PerspectiveCamera, type OrthographicCamera } from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";

export type Controls = OrbitControls<PerspectiveCamera | OrthographicCamera>;

/** The stage does this when it is resized, but not when it is given another camera. */
function fitToCanvas(camera: Controls["object"], { width, height }: Size): void {
  if (camera instanceof PerspectiveCamera) camera.aspect = width / height;
  else Object.assign(camera, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 });
  camera.updateProjectionMatrix();
}

/** Makes the stage look through the controls' camera, and gives them the pointer. */
export function useControls(controls: Controls): void {
  const get = useThree((state) => state.get);
  const surface = useThree((state) => state.events.connected as HTMLElement | undefined);

  useLayoutEffect(() => {
    const { set, camera: previous, size } = get();
    fitToCanvas(controls.object, size);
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
