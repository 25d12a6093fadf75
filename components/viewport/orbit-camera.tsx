import { useThree } from "@react-three/fiber";
import { useEffectEvent, useLayoutEffect, useMemo, type ReactNode } from "react";
import { MathUtils, MOUSE, OrthographicCamera, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Box } from "@/lib/space/box";
import type { Vec3 } from "@/lib/space/vector";
import { FIELD_OF_VIEW } from "./stage";
import { useControls, type Controls } from "./use-controls";

export type View = "perspective" | "top" | "side" | "front";

/** From the subject to the camera. From the top, as from the side, the nose points left. */
const DIRECTIONS: Record<View, Vec3> = {
  perspective: [0.85, 1, 0.55],
  top: [0, 1e-4, 1],
  side: [0, 1, 0],
  front: [1, 0, 0],
};
const MARGIN = 1.18;

interface OrbitCameraProps {
  /** What to frame, in world space. */
  subject: Box;
  view?: View;
  /** Replaces the view's direction, from the subject to the camera. */
  from?: Vec3;
  /** The subject is framed at first, and again whenever this or `view` changes. */
  frameKey?: unknown;
}

/** A camera that frames its subject and that the pointer orbits, pans and zooms. Orthographic views do not orbit. */
export function OrbitCamera({ subject, view = "perspective", from, frameKey }: OrbitCameraProps): ReactNode {
  const get = useThree((state) => state.get);
  const flat = view !== "perspective";
  const controls = useMemo(() => createControls(flat), [flat]);

  useControls(controls);

  const reframe = useEffectEvent(() => {
    frame(controls, subject, from ?? DIRECTIONS[view], get().size);
    get().invalidate();
  });
  useLayoutEffect(() => reframe(), [controls, view, frameKey]);

  return null;
}

function createControls(flat: boolean): Controls {
  const camera = flat ? new OrthographicCamera() : new PerspectiveCamera(FIELD_OF_VIEW);
  camera.up.set(0, 0, 1);
  const controls: Controls = new OrbitControls(camera);
  controls.zoomToCursor = true;
  if (flat) {
    controls.enableRotate = false;
    controls.mouseButtons.LEFT = MOUSE.PAN;
    controls.touches.ONE = TOUCH.PAN;
  }
  return controls;
}

/** Moves back, or zooms out, until every corner of the subject is in the picture. */
function frame(controls: Controls, subject: Box, direction: Vec3, canvas: { width: number; height: number }): void {
  const camera = controls.object;
  const back = new Vector3(...direction).normalize();
  const right = new Vector3().crossVectors(camera.up, back).normalize();
  const up = new Vector3().crossVectors(back, right);
  const half = new Vector3(...subject.size).multiplyScalar(0.5);
  const corners = [-1, 1].flatMap((x) =>
    [-1, 1].flatMap((y) => [-1, 1].map((z) => new Vector3(x, y, z).multiply(half))),
  );
  const aspect = canvas.width / canvas.height;
  const heightFor = (corner: Vector3): number =>
    Math.max(Math.abs(corner.dot(up)), Math.abs(corner.dot(right)) / aspect) * MARGIN;

  let distance = half.length() * 4;
  if (camera instanceof OrthographicCamera) {
    camera.zoom = canvas.height / 2 / Math.max(...corners.map(heightFor));
  } else {
    const slope = Math.tan(MathUtils.degToRad(camera.fov / 2));
    distance = Math.max(...corners.map((corner) => corner.dot(back) + heightFor(corner) / slope));
  }
  camera.near = distance / 100;
  camera.far = distance * 100;
  camera.updateProjectionMatrix();
  controls.maxDistance = distance * 20;
  controls.target.set(...subject.center);
  camera.position.copy(controls.target).addScaledVector(back, distance);
  controls.update();
}
