import { ModelError } from "./model-error";

const MB = 1024 * 1024;

export const MODEL_LIMITS = {
  /** For the files of one model together, and again for the shape made from them. */
  bytes: 64 * MB,
  /** What compressed data may unpack to. */
  unpackedBytes: 256 * MB,
  files: 200,
  triangles: 500_000,
  parts: 2000,
  markers: 200,
  nodes: 20_000,
  materials: 2000,
  "corners to a face": 10_000,
  /** The entries of an FBX file, of every kind. */
  records: 1_000_000,
  depth: 100,
  texturePixels: 8192,
  nameLength: 120,
} as const;

export const MAIN_FILE_EXTENSIONS = [".glb", ".gltf", ".fbx", ".obj"];
export const MODEL_FILE_EXTENSIONS = [...MAIN_FILE_EXTENSIONS, ".bin", ".mtl", ".png", ".jpg", ".jpeg", ".webp"];

export function megabytes(bytes: number): string {
  return `${Math.ceil((bytes / MB) * 10) / 10} MB`;
}

/** Needs only sizes, so that a caller can refuse files before reading them. */
export function checkFileSizes(files: readonly { name: string; size: number }[]): void {
  if (files.length > MODEL_LIMITS.files) {
    throw new ModelError(`A model may have ${MODEL_LIMITS.files} files, and these are ${files.length}.`);
  }
  const total = files.reduce((sum, file) => sum + file.size, 0);
  if (total <= MODEL_LIMITS.bytes) return;
  const subject = files.length === 1 ? `${files[0]!.name} is` : `The ${files.length} files come to`;
  throw new ModelError(
    `${subject} ${megabytes(total)}, and the limit is ${megabytes(MODEL_LIMITS.bytes)}. Export with fewer triangles or smaller textures.`,
  );
}

type Counted = "triangles" | "parts" | "markers" | "nodes" | "materials" | "corners to a face" | "records";

export function checkCount(file: string, what: Counted, count: number): void {
  if (count <= MODEL_LIMITS[what]) return;
  const limit = MODEL_LIMITS[what].toLocaleString("en");
  throw new ModelError(`${file} has more than ${limit} ${what}, which is the limit. Export a simpler version.`);
}

export function checkDepth(file: string, depth: number): void {
  if (depth <= MODEL_LIMITS.depth) return;
  throw new ModelError(
    `${file} is nested more than ${MODEL_LIMITS.depth} deep, which is the limit. Export a simpler version.`,
  );
}

export function checkUnpackedSize(file: string, bytes: number): void {
  if (bytes <= MODEL_LIMITS.unpackedBytes) return;
  throw new ModelError(
    `${file} unpacks to more than ${megabytes(MODEL_LIMITS.unpackedBytes)}, which is the limit. Export a simpler version.`,
  );
}
