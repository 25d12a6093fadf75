import { extensionOf } from "./files";
import { checkCount } from "./limits";
import { damaged, ModelError } from "./model-error";
import type { ReadContext } from "./read-context";
import type { Scene } from "./scene";

/** Far enough for a lorry drawn in millimetres, and near enough for single-precision numbers. */
const FARTHEST_VERTEX = 1e7;
const LFS_POINTER = "version https://git-lfs";

/** Each reader is loaded when it is first needed. */
async function readAs(extension: string, bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  if (extension === ".fbx") return (await import("./fbx/read-fbx")).readFbx(bytes, context);
  if (extension === ".obj") return (await import("./read-obj")).readObj(bytes, context);
  return (await import("./read-gltf")).readGltf(bytes, context);
}

function checkPositions(file: string, name: string, values: Iterable<number>): void {
  for (const value of values) {
    if (Math.abs(value) <= FARTHEST_VERTEX) continue;
    if (!Number.isFinite(value)) throw damaged(file, `"${name}" has a position that is not a usable number`);
    throw new ModelError(`"${name}" in ${file} is too far from the origin to show. Check its position and scale.`);
  }
}

/** Reads a model in any of the formats. Whatever is wrong with it comes out as a ModelError. */
export async function readModel(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const { file } = context;
  if (bytes.length === 0) throw new ModelError(`${file} is empty.`);
  if (new TextDecoder().decode(bytes.subarray(0, LFS_POINTER.length)) === LFS_POINTER) {
    throw new ModelError(`${file} is a Git LFS pointer, not the model itself. Run "git lfs pull" to get it.`);
  }
  const scene = await readAs(extensionOf(file), bytes, context).catch((error: unknown) => {
    if (error instanceof ModelError) throw error;
    // A decoder's failure does not tell a fault in the file from a gap in the decoder.
    throw new ModelError(`${file} could not be decoded. Export it again, or in another format.`, { cause: error });
  });

  const parts = scene.parts.filter((part) => part.surfaces.length > 0);
  if (parts.length === 0) throw new ModelError(`${file} holds no triangles. Export it with its meshes.`);
  checkCount(file, "parts", parts.length);
  checkCount(file, "markers", scene.markers.length);
  for (const { name, surfaces } of parts) {
    for (const { geometry } of surfaces) checkPositions(file, name, geometry.getAttribute("position").array);
  }
  for (const { name, position } of scene.markers) checkPositions(file, name, position);
  return { ...scene, parts };
}
