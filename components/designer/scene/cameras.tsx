import { useFrame, useThree } from "@react-three/fiber";
import equal from "fast-deep-equal";
import { useLayoutEffect, useState, type ReactNode } from "react";
import { PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { useEditor, useView, useLayout } from "@/components/designer/editor/editor-context";
import { OrbitCamera } from "@/components/viewport/orbit-camera";
import { useControls, type Controls } from "@/components/viewport/use-controls";
import { SEATED } from "@/lib/layout/occupant";
import type { Box } from "@/lib/space/box";
import { raise, type Vec3 } from "@/lib/space/vector";

const EYES_FIELD_OF_VIEW = 70;
/** The eyes orbit a point this near, which amounts to turning the head. */
const GAZE = 0.01;

/** The chosen view of the subject. It is framed again when `frameKey` changes, or when asked. */
export function Cameras({ subject, frameKey }: { subject: Box; frameKey: string }): ReactNode {
  const { view: store } = useEditor();
  const view = useView((state) => state.view);
  const framings = useView((state) => state.framings);

  useFrame(({ camera }) => {
    const { x, y } = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion);
    const right: Vec3 = Math.abs(x) > Math.abs(y) ? [Math.sign(x), 0, 0] : [0, Math.sign(y), 0];
    const up: Vec3 = view === "side" || view === "front" ? [0, 0, 1] : [-right[1], right[0], 0];
    if (!equal(store.getState().screenAxes, { right, up })) store.setState({ screenAxes: { right, up } });
  });

  if (view === "eyes") return <DriversEyes key={framings} />;
  return <OrbitCamera subject={subject} view={view} frameKey={`${frameKey} ${framings}`} />;
}

function lookingAhead(): Controls {
  const camera = new PerspectiveCamera(EYES_FIELD_OF_VIEW, 1, 0.5, 20_000);
  camera.up.set(0, 0, 1);
  camera.position.set(-GAZE, 0, GAZE / 8);
  return Object.assign(new OrbitControls(camera), { enablePan: false, enableZoom: false, rotateSpeed: -0.3 });
}

function DriversEyes(): null {
  const seat = useLayout(({ inGame }) => inGame.driverSeatOffset);
  const invalidate = useThree((state) => state.invalidate);
  const [controls] = useState(lookingAhead);
  useControls(controls);

  useLayoutEffect(() => {
    const shift = new Vector3(...raise(seat, SEATED.eyes)).sub(controls.target);
    controls.target.add(shift);
    controls.object.position.add(shift);
    controls.update();
    invalidate();
  }, [controls, seat, invalidate]);

  return null;
}
