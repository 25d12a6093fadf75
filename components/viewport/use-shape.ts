import { useEffect, useState } from "react";
import { LoadingManager, Mesh, Texture, type BufferGeometry, type MeshStandardMaterial, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { fetchShape } from "./fetch-shape";

export type ShapeMesh = Mesh<BufferGeometry, MeshStandardMaterial>;

const held = new Map<string, { scene: Promise<Object3D>; holders: number }>();

/** A stored shape as a scene to clone. Vehicles of one shape share it, and the last to go frees its GPU memory. */
export function useShape(shapeId: string | null): Object3D | "loading" | "failed" | null {
  const [loaded, setLoaded] = useState<{ shapeId: string; scene: Object3D | "failed" }>();

  useEffect(() => {
    if (!shapeId) return;
    const shape = held.get(shapeId) ?? { scene: fetchShape(shapeId).then(parseShape), holders: 0 };
    held.set(shapeId, shape);
    shape.holders++;
    let wanted = true;
    void shape.scene.catch(() => "failed" as const).then((scene) => wanted && setLoaded({ shapeId, scene }));
    return () => {
      wanted = false;
      setLoaded(undefined);
      if (--shape.holders > 0) return;
      held.delete(shapeId);
      shape.scene.then(releaseShape, () => {});
    };
  }, [shapeId]);

  if (!shapeId) return null;
  return loaded?.shapeId === shapeId ? loaded.scene : "loading";
}

export function meshesOf(root: Object3D): ShapeMesh[] {
  const meshes: ShapeMesh[] = [];
  root.traverse((node) => node instanceof Mesh && meshes.push(node));
  return meshes;
}

export async function parseShape(glb: ArrayBuffer): Promise<Object3D> {
  // Embedded images arrive as blob: addresses. No other address in a file is followed.
  const manager = new LoadingManager().setURLModifier((url) => (url.startsWith("blob:") ? url : "data:,"));
  const { scene } = await new GLTFLoader(manager).parseAsync(glb, "");
  return scene;
}

export function releaseShape(scene: Object3D): void {
  for (const { geometry, material } of meshesOf(scene)) {
    geometry.dispose();
    for (const texture of Object.values(material).filter((value) => value instanceof Texture)) {
      texture.dispose();
      if (texture.image instanceof ImageBitmap) texture.image.close();
    }
  }
}
