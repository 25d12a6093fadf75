import { useThree } from "@react-three/fiber";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import type { Group } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { useEditor, useLayout } from "@/components/designer/editor/editor-context";
import { snapped } from "@/components/designer/editor/moves";
import type { OffsetName } from "@/lib/vehicle/offsets";
import { holdCamera } from "./pointer";
import { AXIS_COLOURS } from "./scale-guides";

const ACTIVE_COLOUR = "#ffc53d";

/** Arrows that move a point along an axis, and squares that move it in a plane. */
export function Gizmo({ name }: { name: OffsetName }): ReactNode {
  const { layoutStore, view } = useEditor();
  const position = useLayout(({ inGame }) => inGame[name]);
  const get = useThree((state) => state.get);
  const camera = useThree((state) => state.camera);
  const handle = useRef<Group>(null!);

  useLayoutEffect(() => {
    const { gl, scene, invalidate } = get();
    const controls = new TransformControls(camera, gl.domElement).attach(handle.current);
    controls.size = 0.8;
    controls.setColors(...AXIS_COLOURS, ACTIVE_COLOUR);
    let start = layoutStore.getState().inGame[name];

    function setDragging(isDragging: boolean): void {
      start = layoutStore.getState().inGame[name];
      holdCamera(get(), isDragging);
      layoutStore.getState().setDragging(isDragging);
    }

    controls.addEventListener("change", () => invalidate());
    controls.addEventListener("dragging-changed", ({ value }) => setDragging(value === true));
    controls.addEventListener("objectChange", () => {
      const to = snapped(start, handle.current.position.toArray(), view.getState().snap);
      handle.current.position.set(...to);
      layoutStore.getState().placeInGame(name, to);
    });
    scene.add(controls.getHelper());
    invalidate();
    return () => {
      if (controls.dragging) setDragging(false);
      scene.remove(controls.getHelper());
      controls.dispose();
      invalidate();
    };
  }, [name, camera, get, layoutStore, view]);

  return <group ref={handle} position={position} />;
}
