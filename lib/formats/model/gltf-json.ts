import * as z from "zod";
import { checkCount, checkDepth, checkUnpackedSize } from "./limits";
import { cutShort, damaged, ModelError } from "./model-error";

const GLB_MAGIC = 0x46546c67;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

const whole = z.int().nonnegative();
const name = z.string().optional();

function listOf<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodDefault<z.ZodArray<z.ZodObject<Shape, z.core.$loose>>> {
  return z.array(z.looseObject(shape)).default(() => []);
}

/** The parts of a glTF file that decide how much work and memory it takes. The rest passes through. */
const gltfSchema = z.looseObject({
  asset: z.looseObject({ version: z.literal("2.0") }),
  extensionsUsed: z.array(z.string()).default(() => []),
  extensionsRequired: z.array(z.string()).default(() => []),
  buffers: listOf({ uri: z.string().optional(), byteLength: whole }),
  bufferViews: listOf({ buffer: whole, byteOffset: whole.default(0), byteLength: whole, byteStride: whole.optional() }),
  accessors: listOf({
    bufferView: whole.optional(),
    byteOffset: whole.default(0),
    count: whole,
    componentType: z.literal(Object.keys(COMPONENT_BYTES).map(Number)),
    type: z.enum(Object.keys(COMPONENTS) as (keyof typeof COMPONENTS)[]),
    sparse: z.looseObject({ count: whole }).optional(),
  }),
  images: listOf({ name, uri: z.string().optional(), bufferView: whole.optional(), mimeType: z.string().optional() }),
  meshes: listOf({
    name,
    primitives: listOf({ attributes: z.record(z.string(), whole), indices: whole.optional(), mode: whole.optional() }),
  }),
  nodes: listOf({ name, mesh: whole.optional(), children: z.array(whole).optional() }),
});
export type GltfJson = z.infer<typeof gltfSchema>;

function otherVersion(file: string): ModelError {
  return new ModelError(`${file} is not glTF 2.0. Export it in that version.`);
}

export function isGlb(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === GLB_MAGIC;
}

export function splitGlb(file: string, bytes: Uint8Array): { text: Uint8Array; binary: Uint8Array | undefined } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < HEADER_BYTES + CHUNK_HEADER_BYTES) throw cutShort(file);
  if (view.getUint32(4, true) !== 2) throw otherVersion(file);
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw cutShort(file);

  function chunkAt(offset: number): Uint8Array {
    const start = offset + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(offset, true);
    if (end > length) throw damaged(file, "a chunk runs past the end of the file");
    return bytes.subarray(start, end);
  }
  const text = chunkAt(HEADER_BYTES);
  const next = HEADER_BYTES + CHUNK_HEADER_BYTES + text.length;
  return { text, binary: next + CHUNK_HEADER_BYTES <= length ? chunkAt(next) : undefined };
}

function parseJson(file: string, bytes: Uint8Array): unknown {
  const text = new TextDecoder().decode(bytes).trim();
  if (!text.startsWith("{")) throw new ModelError(`${file} is not a glTF model, whatever its name says.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw text.endsWith("}") ? damaged(file, `its JSON is invalid (${(error as Error).message})`) : cutShort(file);
  }
}

function checkRanges(file: string, { buffers, bufferViews, accessors }: GltfJson): void {
  let viewBytes = 0;
  for (const [index, view] of bufferViews.entries()) {
    if (view.byteOffset + view.byteLength > (buffers[view.buffer]?.byteLength ?? -1)) {
      throw damaged(file, `buffer view ${index} lies outside its buffer`);
    }
    viewBytes += view.byteLength;
  }
  let accessorBytes = 0;
  for (const [index, accessor] of accessors.entries()) {
    const size = COMPONENTS[accessor.type] * COMPONENT_BYTES[accessor.componentType]!;
    accessorBytes += size * (accessor.count + (accessor.sparse?.count ?? 0));
    if (accessor.bufferView === undefined) continue;
    const view = bufferViews[accessor.bufferView];
    if (!view || accessor.byteOffset + (view.byteStride ?? size) * (accessor.count - 1) + size > view.byteLength) {
      throw damaged(file, `accessor ${index} lies outside its buffer view`);
    }
  }
  checkUnpackedSize(file, Math.max(viewBytes, accessorBytes));
}

function checkHierarchy(file: string, { nodes }: GltfJson): void {
  checkCount(file, "nodes", nodes.length);
  const parents = new Map<number, number>();
  for (const [index, node] of nodes.entries()) {
    for (const child of node.children ?? []) {
      if (child >= nodes.length) throw damaged(file, `node ${index} has a child that does not exist`);
      parents.set(child, index);
    }
  }
  for (const index of nodes.keys()) {
    const path = new Set([index]);
    for (let above = parents.get(index); above !== undefined; above = parents.get(above)) {
      if (path.has(above)) throw damaged(file, "its nodes form a loop");
      checkDepth(file, path.add(above).size - 1);
    }
  }
}

/** Counted from the JSON alone, so that an oversized model is refused before any of it is decoded. */
export function countTriangles({ nodes, meshes, accessors }: GltfJson): number {
  const perMesh = meshes.map(({ primitives }) =>
    primitives.reduce((sum, { indices, attributes, mode = 4 }) => {
      const corners = accessors[indices ?? attributes.POSITION ?? -1]?.count ?? 0;
      return sum + (mode === 4 ? Math.floor(corners / 3) : mode > 4 ? Math.max(0, corners - 2) : 0);
    }, 0),
  );
  return nodes.reduce((sum, node) => sum + (perMesh[node.mesh ?? -1] ?? 0), 0);
}

/** Parses a glTF's JSON, and refuses whatever would make decoding it loop or run out of memory. */
export function parseGltfJson(file: string, text: Uint8Array): GltfJson {
  const parsed = gltfSchema.safeParse(parseJson(file, text));
  if (!parsed.success) {
    const { path } = parsed.error.issues[0]!;
    if (path[0] === "asset" && path[1] === "version") throw otherVersion(file);
    if (path[0] === "asset") throw new ModelError(`${file} is JSON, but not a glTF model.`);
    throw damaged(file, `${z.core.toDotPath(path)} is not as glTF 2.0 defines it`);
  }
  checkRanges(file, parsed.data);
  checkHierarchy(file, parsed.data);
  checkCount(file, "triangles", countTriangles(parsed.data));
  return parsed.data;
}
