import { useFrame, useThree } from "@react-three/fiber";
import { useLayoutEffect, useMemo, useRef, type ReactNode } from "react";
import { MathUtils, MOUSE, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { FIELD_OF_VIEW } from "@/components/viewport/stage";
import { useControls, type Controls } from "@/components/viewport/use-controls";
import type { VehicleView } from "@/lib/sandbox/session/frame";
import type { Vec3 } from "@/lib/space/vector";
import type { CameraMode } from "../player/state";
import { usePlayer, useSandbox } from "../player/use-player";
import { glideShare } from "./gliding";

const UP = new Vector3(0, 0, 1);
/** From the subject to the camera. From overhead, +X is up the screen. */
const OFFSETS: Record<CameraMode, Vec3> = { follow: [-385, 335, 255], overhead: [-0.1, 0, 1100] };
/** How quickly the camera swings behind a vehicle, for each inch that it travels. */
const SWING = 0.006;

interface CameraProps {
  focus: Vec3;
  /** The vehicle that the subject sits in. */
  driven?: VehicleView;
  /** Whether walking goes the way that this camera looks. */
  leads: boolean;
}

/** Keeps the subject in view. The pointer orbits the follow camera, pans the overhead one, and zooms both. */
export function Camera({ focus, driven, leads }: CameraProps): ReactNode {
  const player = usePlayer();
  const mode = useSandbox(({ camera }) => camera);
  const invalidate = useThree((state) => state.invalidate);
  const isNarrow = useThree(({ size }) => size.width < size.height);
  const controls = useMemo(() => createControls(mode, isNarrow), [mode, isNarrow]);
  const followed = useRef<{ by: Controls; at: Vector3 }>(null);
  const place = focus.join();
  useControls(controls);
  useLayoutEffect(() => invalidate(), [place, controls, invalidate]);

  useFrame((_, seconds) => {
    const { object: camera, target } = controls;
    const isNew = followed.current?.by !== controls;
    if (isNew) followed.current = { by: controls, at: new Vector3() };
    const { at } = followed.current!;
    const left = new Vector3(...focus).sub(at);
    const move = left.clone().multiplyScalar(isNew ? 1 : glideShare(seconds));
    for (const point of [at, target, camera.position]) point.add(move);
    if (left.length() > 0.05) invalidate();

    const yaw = Math.atan2(target.y - camera.position.y, target.x - camera.position.x);
    if (mode === "follow" && driven && driven.speed > 0) {
      const turn =
        MathUtils.euclideanModulo(MathUtils.degToRad(driven.angles[1]) - yaw + Math.PI, 2 * Math.PI) - Math.PI;
      camera.position
        .sub(target)
        .applyAxisAngle(UP, turn * Math.min(1, SWING * move.length()))
        .add(target);
    }
    camera.lookAt(target);
    if (leads) player.cameraYaw = yaw;
  }, -1);

  return null;
}

function createControls(mode: CameraMode, isNarrow: boolean): Controls {
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 10, 60_000);
  camera.up.copy(UP);
  camera.position.set(...OFFSETS[mode]).multiplyScalar(isNarrow ? 1.4 : 1);
  const controls: Controls = new OrbitControls(camera);
  Object.assign(controls, { minDistance: 80, maxDistance: 12_000, maxPolarAngle: Math.PI / 2 });
  controls.enableRotate = mode === "follow";
  controls.enablePan = mode === "overhead";
  if (mode === "overhead") {
    controls.mouseButtons.LEFT = MOUSE.PAN;
    controls.touches.ONE = TOUCH.PAN;
  }
  controls.update();
  return controls;
}
