import {
  BufferAttribute,
  BufferGeometry,
  Loader,
  LoadingManager,
  Texture,
  type Group,
  type Mesh,
  type MeshPhongMaterial,
} from "three";
import { isHelper } from "./node-roles";
import { usableImage, type ReadContext } from "./read-context";
import {
  bake,
  FLIP_ROWS,
  INCHES_TO_METRES,
  PLAIN_PAINT,
  type Image,
  type Paint,
  type Scene,
  type Surface,
} from "./scene";

type ObjMesh = Mesh<BufferGeometry, MeshPhongMaterial | MeshPhongMaterial[]>;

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

function cutSurface(source: BufferGeometry, start: number, end: number, paint: Paint, map: Texture | null): Surface {
  const geometry = new BufferGeometry();
  for (const name of ["position", "normal", "color", "uv"]) {
    const attribute = source.getAttribute(name) as BufferAttribute | undefined;
    if (!attribute || attribute.count < end) continue;
    const { array, itemSize } = attribute;
    geometry.setAttribute(name, new BufferAttribute(array.slice(start * itemSize, end * itemSize), itemSize));
  }
  map?.updateMatrix();
  const uv = geometry.getAttribute("uv") as BufferAttribute | undefined;
  uv?.applyMatrix3(map ? FLIP_ROWS.clone().multiply(map.matrix) : FLIP_ROWS);
  return { geometry: bake(geometry, INCHES_TO_METRES), paint };
}

/** Converts what the OBJ loader built: a mesh with no index for each object or group. */
export async function objScene(model: Group, context: ReadContext): Promise<Scene> {
  const paints = new Map<MeshPhongMaterial, Paint>();
  const images = new Map<string, Image | null>();

  async function imageAt(path: string): Promise<Image | null> {
    if (!images.has(path)) images.set(path, usableImage(path, (await context.find(path))?.bytes, context));
    return images.get(path)!;
  }

  async function readPaint({ name, color, opacity, map }: MeshPhongMaterial): Promise<Paint> {
    const imageName = map?.userData.reference as string | undefined;
    return {
      ...PLAIN_PAINT,
      name,
      color: [color.r, color.g, color.b],
      opacity,
      alphaMode: opacity < 1 ? "BLEND" : "OPAQUE",
      image: imageName ? await imageAt(imageName) : null,
      imageName,
    };
  }

  async function surfacesOf({ geometry, material }: ObjMesh): Promise<Surface[]> {
    const materials = [material].flat();
    const corners = geometry.getAttribute("position").count;
    const runs = materials.length > 1 ? geometry.groups : [{ start: 0, count: corners, materialIndex: 0 }];
    const surfaces: Surface[] = [];
    for (const { start, count, materialIndex = 0 } of runs) {
      const used = materials[materialIndex]!;
      if (!paints.has(used)) paints.set(used, await readPaint(used));
      const end = Math.min(start + count, corners);
      if (end > start) surfaces.push(cutSurface(geometry, start, end, paints.get(used)!, used.map));
    }
    return surfaces;
  }

  const scene: Scene = { parts: [], markers: [] };
  for (const mesh of model.children.filter((each): each is ObjMesh => "isMesh" in each)) {
    const { name } = mesh;
    scene.parts.push({ name, meshName: name, helper: isHelper(name), surfaces: await surfacesOf(mesh) });
  }
  return scene;
}
