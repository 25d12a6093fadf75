import { Matrix4, Vector3 } from "three";
import type { Transform } from "@/lib/space/transform";
import { bake, type SceneMarker, type ScenePart } from "./scene";
import { METRES_PER_INCH } from "./shape";

/** From the engine's axes and inches to a scene's axes and metres. */
export function fromEngine(): Matrix4 {
  const m = METRES_PER_INCH;
  return new Matrix4(0, m, 0, 0, 0, 0, m, 0, m, 0, 0, 0, 0, 0, 0, 1);
}

/** The matrix that does to a scene what the transform does in the engine. */
export function sceneMatrix({ position, rotation, scale }: Transform): Matrix4 {
  const inEngine = new Matrix4()
    .makeBasis(new Vector3(...rotation.forward), new Vector3(...rotation.left), new Vector3(...rotation.up))
    .scale(new Vector3(...scale))
    .setPosition(...position);
  return fromEngine().multiply(inEngine).multiply(fromEngine().invert());
}

/** A moved copy, since one mesh is often placed several times. */
export function transformPart(part: ScenePart, matrix: Matrix4): ScenePart {
  const surfaces = part.surfaces.map(({ geometry, paint }) => ({ geometry: bake(geometry.clone(), matrix), paint }));
  return { ...part, surfaces };
}

export function transformMarker(marker: SceneMarker, matrix: Matrix4): SceneMarker {
  return { ...marker, position: new Vector3(...marker.position).applyMatrix4(matrix).toArray() };
}
