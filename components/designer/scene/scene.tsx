import { useMemo, type ReactElement, type ReactNode } from "react";
import { Plane, Vector3 } from "three";
import { ExitMarks, pointsOf } from "@/components/designer/exits/exit-marks";
import { useFailedExits } from "@/components/designer/exits/use-failed-exits";
import type { Comparison } from "@/components/designer/publish/use-comparison";
import type { Tab } from "@/components/designer/tabs";
import { useEditor, usePrefab, useView, useLayout } from "@/components/designer/editor/editor-context";
import { usePalette } from "@/components/ui/use-palette";
import { boxAround } from "@/components/viewport/framing";
import { OffsetMarker } from "@/components/viewport/offset-marker";
import { Stage } from "@/components/viewport/stage";
import { BodyBoxes, Vehicle } from "@/components/viewport/vehicle";
import { boundsOfBody } from "@/lib/space/body";
import { bodyInGame, scaleBody, scaleOffsets } from "@/lib/layout/scale";
import { PLAYER } from "@/lib/space/player";
import { multiply, ONE, type Vec3 } from "@/lib/space/vector";
import { Cameras } from "./cameras";
import { Compared } from "./compared";
import { Distances } from "./distances";
import { ExitGround } from "./exit-ground";
import { FaultMarks } from "./fault-marks";
import { Figures } from "./figures";
import { playerBeside, ScaleGuides } from "./scale-guides";
import { Segment } from "./segment";
import { SurfacePicker } from "./surface-picker";

interface SceneProps {
  tab: Tab;
  comparison: Comparison | null;
}

const FAR = 10_000;

const REACH: Vec3[] = [
  [0, PLAYER.reach, 0],
  [0, -PLAYER.reach, 0],
];

/** The vehicle, with whatever the inspector's tab is about. */
export function Scene({ tab, comparison }: SceneProps): ReactElement {
  const { model, layoutStore } = useEditor();
  const { accent } = usePalette();
  const edited = useLayout(({ snapshot }) => snapshot.layout.appearance);
  const seeThrough = useView((state) => state.seeThrough);
  const section = useView((state) => state.cut);
  const showsBody = useView((state) => state.showsBody);
  const showsExitMap = useView((state) => state.showsExitMap) || tab === "trials";
  const cut = useMemo(() => section && new Plane(new Vector3().setComponent(section.axis, -1), section.at), [section]);

  const appearance = comparison?.to.layout.appearance ?? edited;
  const { scale = ONE } = appearance;
  const body = bodyInGame(appearance);
  const shell = useLayout(
    ({ measurement }) => measurement?.shapeId === appearance.shapeId && measurement.geometry.shell,
  );
  const whole = { boxes: [...body.boxes, ...(shell ? scaleBody(shell, scale).boxes : [])] };
  const bounds = boundsOfBody(whole);
  // Read, not watched: moving a figure must not move the camera.
  const offsets = scaleOffsets((comparison?.to ?? layoutStore.getState().snapshot).layout.offsets, scale);
  const { exits, selected } = useFailedExits();
  const exit = tab === "place" ? selected : undefined;
  const placed = [...Object.values(offsets), ...(showsExitMap ? REACH : []), ...(exit ? pointsOf(exit, scale) : [])];
  const people = tab === "shape" ? [playerBeside(bounds)] : placed;

  return (
    <Stage
      label={`${model.name} in 3D`}
      withoutWebGL="You can still type the offsets, read the checks and publish."
      groundZ={bounds.min[2]}
    >
      <Cameras
        subject={boxAround(whole, people)}
        frameKey={[bounds.min, bounds.max, tab === "shape", showsExitMap, exit?.id].join()}
      />
      <Vehicle appearance={appearance} scale={scale} seeThrough={seeThrough} cut={cut} />
      {showsBody && appearance.shapeId && <BodyBoxes body={body} colour={accent} seeThrough cut={cut} />}
      <GroundLine z={bounds.min[2]} />
      {comparison && <Compared comparison={comparison} />}
      {tab === "shape" && <ScaleGuides />}
      {!comparison && tab !== "shape" && <Placing showsExitMap={showsExitMap} />}
      {tab === "place" && <ExitMarks exits={exits} selected={exit} body={body} scale={scale} />}
      {tab === "prefab" && <PrefabMarkers scale={scale} />}
    </Stage>
  );
}

function Placing({ showsExitMap }: { showsExitMap: boolean }): ReactElement {
  const showsDistances = useView((state) => state.showsDistances);
  const isPicking = useView((state) => state.isPicking);
  return (
    <>
      <Figures />
      <FaultMarks />
      {showsDistances && <Distances />}
      {showsExitMap && <ExitGround />}
      {isPicking && <SurfacePicker />}
    </>
  );
}

/** The ground as the two level views see it, edge-on. */
function GroundLine({ z }: { z: number }): ReactNode {
  const { muted } = usePalette();
  const view = useView((state) => state.view);
  if (view === "side") return <Segment from={[-FAR, 0, z]} to={[FAR, 0, z]} colour={muted} radius={0.15} />;
  return view === "front" && <Segment from={[0, -FAR, z]} to={[0, FAR, z]} colour={muted} radius={0.15} />;
}

function PrefabMarkers({ scale }: { scale: Vec3 }): ReactNode {
  const { muted } = usePalette();
  return usePrefab()?.markers.map(({ name, offset }, index) => (
    <OffsetMarker key={index} name="exitOffset" colour={muted} position={multiply(offset, scale)} label={name} />
  ));
}
