import {
  Box3,
  BoxGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  OrthographicCamera,
  Scene,
  WebGLRenderer,
  type Object3D,
} from "three";
import { shapeMatrix } from "@/lib/layout/calibrate";
import type { Appearance } from "@/lib/layout/schemas";
import { ONE } from "@/lib/space/vector";
import { meshesOf, parseShape, releaseShape } from "./use-shape";
import { BOX_COLOUR, MAX_METALNESS } from "./vehicle";
import { hasWebGL } from "./webgl";

const [WIDTH, HEIGHT] = [560, 350];
const MARGIN = 1.12;

/** A data URL, or null in a browser without WebGL. */
export type DrawPicture = (appearance: Appearance, glb: Uint8Array | null) => Promise<string | null>;

function boxesOf({ body }: Appearance): Object3D {
  const material = new MeshStandardMaterial({ color: BOX_COLOUR });
  return new Group().add(
    ...body.boxes.map(({ center, size }) => new Mesh(new BoxGeometry(...size).translate(...center), material)),
  );
}

async function shapeOf({ calibration }: Appearance, glb: Uint8Array): Promise<Object3D> {
  const shape = await parseShape(glb.slice().buffer);
  for (const part of shape.children.filter(({ userData }) => calibration.hiddenParts.includes(userData.name)))
    shape.remove(part);
  for (const { material } of meshesOf(shape)) material.metalness = Math.min(material.metalness, MAX_METALNESS);
  shape.applyMatrix4(new Matrix4().fromArray(shapeMatrix(calibration)));
  return shape;
}

/** From ahead, the left and above, with the vehicle filling the frame. */
function cameraOn(vehicle: Object3D): OrthographicCamera {
  const camera = new OrthographicCamera();
  camera.up.set(0, 0, 1);
  camera.lookAt(-1, -1.15, -0.55);
  const inView = new Group().add(vehicle.clone());
  inView.quaternion.copy(camera.quaternion).invert();
  const { min, max } = new Box3().setFromObject(inView, true);
  const half = (MARGIN * Math.max((max.x - min.x) / WIDTH, (max.y - min.y) / HEIGHT)) / 2;
  const [x, y] = [(min.x + max.x) / 2, (min.y + max.y) / 2];
  Object.assign(camera, {
    left: x - half * WIDTH,
    right: x + half * WIDTH,
    bottom: y - half * HEIGHT,
    top: y + half * HEIGHT,
  });
  Object.assign(camera, { near: -max.z - 1, far: -min.z + 1 }).updateProjectionMatrix();
  return camera;
}

/** Draws any number of vehicles with one WebGL context, of which a page may have few. The signal frees it. */
export function openPictureRenderer(signal: AbortSignal): DrawPicture {
  if (!hasWebGL()) return async () => null;
  const renderer = new WebGLRenderer({ alpha: true, antialias: true });
  renderer.setSize(WIDTH, HEIGHT, false);
  signal.addEventListener("abort", () => renderer.forceContextLoss());
  const [sky, sun] = [new HemisphereLight("#ffffff", "#8a8f9c", 1.8), new DirectionalLight("#ffffff", 1.5)];
  sky.position.set(0, 0, 1);
  sun.position.set(0.5, 0.3, 1);

  return async (appearance, glb) => {
    const vehicle = new Group().add(glb ? await shapeOf(appearance, glb) : boxesOf(appearance));
    vehicle.scale.set(...(appearance.scale ?? ONE));
    renderer.render(new Scene().add(sky, sun, vehicle), cameraOn(vehicle));
    const picture = renderer.domElement.toDataURL();
    releaseShape(vehicle);
    return picture;
  };
}
