import {
  BufferAttribute,
  BufferGeometry,
  Group,
  Loader,
  LoadingManager,
  Matrix3,
  Texture,
  Vector3,
  type Material,
  type Mesh,
  type MeshPhongMaterial,
  type Object3D,
} from "three";
import { checkCount } from "./limits";
import { emptyNodeKind, isHelper } from "./node-roles";
import { bake, PLAIN_PAINT, triangleCount, type Image, type Paint, type Scene, type Surface } from "./scene";
import { METRES_PER_INCH } from "./shape";

/** Finds the image that a texture's name refers to. */
export type FindImage = (reference: string) => Promise<Image | null>;

class NamingLoader extends Loader<Texture> {
  override load(reference: string): Texture {
    return Object.assign(new Texture(), { userData: { reference } });
  }
}

/** Makes three's loaders note which texture a file asks for, where they would otherwise fetch it. */
export function offlineManager(): LoadingManager {
  return new LoadingManager().addHandler(/(?:)/, new NamingLoader());
}

/** Three's loaders write to the console about whatever they skip, which is noise to the command line's user. */
export function quietly<Result>(parse: () => Result): Result {
  const { warn, error } = console;
  console.warn = console.error = () => {};
  try {
    return parse();
  } finally {
    Object.assign(console, { warn, error });
  }
}

async function readPaint(material: MeshPhongMaterial, findImage: FindImage): Promise<Paint> {
  const reference: unknown = material.map?.userData.reference;
  const { r, g, b } = material.color;
  return {
    ...PLAIN_PAINT,
    name: material.name,
    color: [r, g, b],
    opacity: material.opacity,
    alphaMode: material.opacity < 1 ? "BLEND" : "OPAQUE",
    image: typeof reference === "string" ? await findImage(reference) : null,
  };
}

/** These formats count a texture's rows from the bottom, and glTF from the top. */
const FLIP_ROWS = new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1);

function cutSurface(source: BufferGeometry, start: number, end: number, paint: Paint, map: Texture | null): Surface {
  const geometry = new BufferGeometry();
  for (const name of ["position", "normal", "color", ...(paint.image ? ["uv"] : [])]) {
    const attribute = source.getAttribute(name) as BufferAttribute | undefined;
    if (!attribute || attribute.count < end) continue;
    const { array, itemSize } = attribute;
    geometry.setAttribute(name, new BufferAttribute(array.slice(start * itemSize, end * itemSize), itemSize));
  }
  map?.updateMatrix();
  const uv = geometry.getAttribute("uv") as BufferAttribute | undefined;
  if (map) uv?.applyMatrix3(map.matrix.clone().premultiply(FLIP_ROWS));
  return { geometry, paint };
}

function isMesh(object: Object3D): object is Mesh<BufferGeometry, MeshPhongMaterial | MeshPhongMaterial[]> {
  return "isMesh" in object && (object as Mesh).geometry.hasAttribute("position");
}

/** Flattens what the FBX or OBJ loader built. Their geometries have no index, and the engine takes their numbers as inches. */
export async function flattenObject(root: Object3D, file: string, findImage: FindImage): Promise<Scene> {
  const scene: Scene = { parts: [], markers: [] };
  const paints = new Map<Material, Paint>();
  const images = new Map<string, Promise<Image | null>>();
  const findOnce: FindImage = (name) => images.get(name) ?? images.set(name, findImage(name)).get(name)!;
  let triangles = 0;

  async function surfacesOf(mesh: Mesh<BufferGeometry, MeshPhongMaterial | MeshPhongMaterial[]>): Promise<Surface[]> {
    const materials = [mesh.material].flat();
    const corners = triangleCount(mesh.geometry) * 3;
    triangles += corners / 3;
    checkCount(file, "triangles", triangles);
    const { groups } = mesh.geometry;
    const runs = materials.length > 1 && groups.length > 0 ? groups : [{ start: 0, count: corners, materialIndex: 0 }];
    const surfaces: Surface[] = [];
    for (const { start, count, materialIndex = 0 } of runs) {
      const material = materials[materialIndex] ?? materials[0]!;
      if (!paints.has(material)) paints.set(material, await readPaint(material, findOnce));
      const end = Math.min(start + count, corners);
      if (end <= start) continue;
      const surface = cutSurface(mesh.geometry, start, end, paints.get(material)!, material.map);
      bake(surface.geometry, mesh.matrixWorld);
      surfaces.push(surface);
    }
    return surfaces;
  }

  /** Returns whether there is a mesh in or under the object. */
  async function visit(object: Object3D, underHelper: boolean): Promise<boolean> {
    const name = String(object.userData.originalName ?? object.name);
    const helper = underHelper || isHelper(name);
    let solid = isMesh(object);
    if (isMesh(object))
      scene.parts.push({ name, meshName: object.geometry.name || name, helper, surfaces: await surfacesOf(object) });
    for (const child of object.children) solid = (await visit(child, helper)) || solid;
    const kind = solid ? null : emptyNodeKind(name);
    if (kind) scene.markers.push({ name, kind, position: object.getWorldPosition(new Vector3()).toArray() });
    return solid;
  }

  const inMetres = new Group().add(root);
  inMetres.scale.setScalar(METRES_PER_INCH);
  inMetres.updateMatrixWorld(true);
  await visit(root, false);
  return scene;
}
