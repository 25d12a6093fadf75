import { BufferUtils, GLB_BUFFER, Logger, WebIO, type Document, type JSONDocument } from "@gltf-transform/core";
import * as extensions from "@gltf-transform/extensions";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { baseName } from "./files";
import { isGlb, parseGltfJson, splitGlb, type GltfJson } from "./gltf-json";
import { cutShort, ModelError } from "./model-error";
import type { ReadContext } from "./read-context";

const EXTENSIONS = [
  extensions.EXTMeshGPUInstancing,
  extensions.EXTMeshoptCompression,
  extensions.EXTTextureAVIF,
  extensions.EXTTextureWebP,
  extensions.KHRDracoMeshCompression,
  extensions.KHRMaterialsPBRSpecularGlossiness,
  extensions.KHRMaterialsTransmission,
  extensions.KHRMeshQuantization,
  extensions.KHRTextureBasisu,
  extensions.KHRTextureTransform,
];
const ONLY_LOOKS = /^KHR_(materials|lights|animation|techniques?)_/;

async function bytesAt(uri: string, { find }: ReadContext): Promise<Uint8Array | undefined> {
  if (uri.startsWith("data:")) return BufferUtils.createBufferFromDataURI(uri);
  return ((await find(uri)) ?? (await find(unescapeUri(uri))))?.bytes;
}

/** Exporters should escape their URIs, and some do not: "100%.png" is then its own name. */
function unescapeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** Takes each buffer and image from the given files, and replaces its URI with a key that leads nowhere else. */
async function gatherResources(
  json: GltfJson,
  binary: Uint8Array | undefined,
  context: ReadContext,
): Promise<Record<string, Uint8Array>> {
  const resources: Record<string, Uint8Array> = binary ? { [GLB_BUFFER]: binary } : {};
  for (const [index, buffer] of json.buffers.entries()) {
    // Meshopt declares the buffer that it unpacks into, which no file holds.
    const meshopt = (buffer.extensions as Record<string, { fallback?: boolean }> | undefined)?.EXT_meshopt_compression;
    if (meshopt?.fallback || (index > 0 && !buffer.uri)) {
      delete buffer.uri;
      continue;
    }
    const name = !buffer.uri || buffer.uri.startsWith("data:") ? context.file : baseName(unescapeUri(buffer.uri));
    const bytes = buffer.uri ? await bytesAt(buffer.uri, context) : (binary ?? new Uint8Array());
    if (!bytes) throw new ModelError(`${context.file} needs ${name}, which is missing. Add it to the model's files.`);
    if (bytes.length < buffer.byteLength) throw cutShort(name);
    buffer.uri = `buffer${index}`;
    resources[buffer.uri] = bytes;
  }
  for (const [index, image] of json.images.entries()) {
    const { uri } = image;
    image.name = uri && !uri.startsWith("data:") ? unescapeUri(uri) : image.name || `number ${index + 1}`;
    if (image.bufferView !== undefined) {
      delete image.uri;
      continue;
    }
    image.uri = `image${index}`;
    resources[image.uri] = (uri && (await bytesAt(uri, context))) || new Uint8Array();
  }
  return resources;
}

/** Khronos's meshopt extension has the same JSON as the older one, which is the only name that glTF Transform knows. */
function renameMeshopt(json: GltfJson): void {
  const [newer, older] = ["KHR_meshopt_compression", extensions.EXTMeshoptCompression.EXTENSION_NAME];
  const rename = (name: string): string => (name === newer ? older : name);
  json.extensionsUsed = json.extensionsUsed.map(rename);
  json.extensionsRequired = json.extensionsRequired.map(rename);
  for (const each of [...json.buffers, ...json.bufferViews]) {
    const used = each.extensions as Record<string, unknown> | undefined;
    if (used?.[newer]) used[older] = used[newer];
  }
}

/** Decodes a GLB or glTF, whichever its bytes are. */
export async function openGltf(bytes: Uint8Array, context: ReadContext): Promise<Document> {
  const { text, binary } = isGlb(bytes) ? splitGlb(context.file, bytes) : { text: bytes, binary: undefined };
  const json = parseGltfJson(context.file, text);
  renameMeshopt(json);

  json.extensionsRequired = json.extensionsRequired.filter((name) => !ONLY_LOOKS.test(name));
  const unknown = json.extensionsRequired.find((name) => !EXTENSIONS.some((known) => known.EXTENSION_NAME === name));
  if (unknown) {
    throw new ModelError(`${context.file} needs ${unknown}, which Motorpool does not read. Export it without that.`);
  }
  delete json.animations;

  const resources = await gatherResources(json, binary, context);
  const usesDraco = json.extensionsUsed.includes(extensions.KHRDracoMeshCompression.EXTENSION_NAME);
  await MeshoptDecoder.ready;
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .registerDependencies({
      "meshopt.decoder": MeshoptDecoder,
      "draco3d.decoder": usesDraco && (await context.draco()),
    })
    .readJSON({ json, resources } as unknown as JSONDocument);
}
