import { useThree, type ThreeEvent } from "@react-three/fiber";
import type { ReactNode } from "react";
import { Plane, Vector3 } from "three";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import { useEditor, useView, useLayout } from "@/components/designer/editor/editor-context";
import { snapped } from "@/components/designer/editor/moves";
import { usePalette } from "@/components/ui/use-palette";
import { Label } from "@/components/viewport/label";
import { Occupant } from "@/components/viewport/occupant";
import { OFFSET_COLOURS, OffsetMarker } from "@/components/viewport/offset-marker";
import { CROWN } from "@/lib/layout/occupant";
import { OFFSET_NAMES, type OffsetName } from "@/lib/vehicle/offsets";
import { PLAYER } from "@/lib/space/player";
import { add, type Vec3 } from "@/lib/space/vector";
import { Gizmo } from "./gizmo";
import { holdCamera, rayThrough } from "./pointer";

/** In pixels. Less than this is a click that selects, and moves nothing. */
export const DRAG_THRESHOLD = 4;

/** Across the ground, unless the view is too level for that. */
function dragNormal(looking: Vector3): Vector3 {
  if (Math.abs(looking.z) > 0.15) return new Vector3(0, 0, 1);
  return Math.abs(looking.x) > Math.abs(looking.y) ? new Vector3(1, 0, 0) : new Vector3(0, 1, 0);
}

/** The three figures. Each can be dragged by its body, and the selected one by a gizmo too. */
export function Figures(): ReactNode {
  const { layoutStore, view, isEditable } = useEditor();
  const get = useThree((state) => state.get);
  const palette = usePalette();
  const offsets = useLayout(({ inGame }) => inGame);
  const selected = useView((state) => state.selected);
  const preview = useView((state) => state.preview);
  const isPicking = useView((state) => state.isPicking);
  const isDriving = useView((state) => state.view === "eyes");
  const showsDistances = useView((state) => state.showsDistances);

  function grab(name: OffsetName, down: ThreeEvent<PointerEvent>): void {
    // The gizmo hears of a press first, and has begun its own drag if the press was on it.
    if (down.button !== 0 || layoutStore.getState().isDragging || isPicking || isDriving) return;
    down.stopPropagation();
    view.setState({ selected: name });
    if (!isEditable) return;

    const start = offsets[name];
    const grip = down.point.clone();
    const plane = new Plane().setFromNormalAndCoplanarPoint(dragNormal(down.ray.direction), grip);
    const drag = new AbortController();
    let hasMoved = false;

    function move(event: PointerEvent): void {
      hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= DRAG_THRESHOLD;
      const shift: Vec3 | undefined = rayThrough(event, get())
        .intersectPlane(plane, new Vector3())
        ?.sub(grip)
        .toArray();
      if (hasMoved && shift)
        layoutStore.getState().placeInGame(name, snapped(start, add(start, shift), view.getState().snap));
    }

    function release(): void {
      drag.abort();
      holdCamera(get(), false);
      layoutStore.getState().setDragging(false);
    }

    holdCamera(get(), true);
    layoutStore.getState().setDragging(true);
    window.addEventListener("pointermove", move, { signal: drag.signal });
    window.addEventListener("pointerup", release, { signal: drag.signal });
    window.addEventListener("pointercancel", release, { signal: drag.signal });
  }

  const setCursor = (cursor: string): void => void (get().gl.domElement.style.cursor = cursor);

  return (
    <>
      {OFFSET_NAMES.filter((name) => !isDriving || name !== "driverSeatOffset").map((name) => (
        <group key={name}>
          <Occupant
            name={name}
            position={offsets[name]}
            xray
            onPointerDown={(event) => grab(name, event)}
            onPointerOver={() => setCursor(isEditable && !isPicking && !isDriving ? "move" : "")}
            onPointerOut={() => setCursor("")}
          >
            {!showsDistances && (
              <Label
                position={[0, 0, (name === "exitOffset" ? PLAYER.height : CROWN) + 3]}
                colour={palette[OFFSET_COLOURS[name]]}
                text={POINT_NAMES[name]}
              />
            )}
          </Occupant>
          {name === selected && <OffsetMarker name={name} position={offsets[name]} />}
        </group>
      ))}
      {preview && <Occupant name={preview.name} position={preview.position} ghost xray />}
      {isEditable && !isPicking && !isDriving && <Gizmo name={selected} />}
    </>
  );
}
