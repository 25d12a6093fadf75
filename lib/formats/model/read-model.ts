import { extensionOf } from "./files";
import { checkCount } from "./limits";
import { damaged, ModelError } from "./model-error";
import type { Reading } from "./reading";
import type { Scene } from "./scene";

/** Far enough for a lorry drawn in millimetres, and near enough for single-precision numbers. */
const FARTHEST_VERTEX = 1e7;
const LFS_POINTER = "version https://git-lfs";

/** Each reader is loaded when it is first needed. */
async function readAs(extension: string, bytes: Uint8Array, reading: Reading): Promise<Scene> {
  if (extension === ".fbx") return (await import("./read-fbx")).readFbx(bytes, reading);
  if (extension === ".obj") return (await import("./read-obj")).readObj(bytes, reading);
  return (await import("./read-gltf")).readGltf(bytes, reading);
}

function inReach(values: ArrayLike<number>): boolean {
  for (let at = 0; at < values.length; at++) if (!(Math.abs(values[at]!) <= FARTHEST_VERTEX)) return false;
  return true;
}

/** Reads a model in any of the formats. Whatever is wrong with it comes out as a ModelError. */
export async function readModel(bytes: Uint8Array, reading: Reading): Promise<Scene> {
  const { file } = reading;
  if (bytes.length === 0) throw new ModelError(`${file} is empty.`);
  if (new TextDecoder().decode(bytes.subarray(0, LFS_POINTER.length)) === LFS_POINTER) {
    throw new ModelError(`${file} is a Git LFS pointer, not the model itself. Run "git lfs pull" to get it.`);
  }
  const scene = await readAs(extensionOf(file), bytes, reading).catch((error: unknown) => {
    if (error instanceof ModelError) throw error;
    throw Object.assign(damaged(file, "its contents could not be decoded"), { cause: error });
  });

  const parts = scene.parts.filter((part) => part.surfaces.length > 0);
  if (parts.length === 0) throw new ModelError(`${file} holds no triangles. Export it with its meshes.`);
  checkCount(file, "parts", parts.length);
  checkCount(file, "markers", scene.markers.length);
  const broken =
    parts.find(({ surfaces }) => !surfaces.every(({ geometry }) => inReach(geometry.getAttribute("position").array))) ??
    scene.markers.find(({ position }) => !inReach(position));
  if (broken) throw damaged(file, `"${broken.name}" has a position that is not a usable number`);
  return { parts, markers: scene.markers };
}
