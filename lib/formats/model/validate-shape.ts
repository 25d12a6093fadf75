import { countTriangles, isGlb, parseGltfJson, splitGlb, type GltfJson } from "./gltf-json";
import { checkCount, checkFileSizes } from "./limits";
import { cutShort, ModelError } from "./model-error";

const FILE = "The shape";
const FLOAT = 5126;
const TRANSFORMS = ["matrix", "translation", "rotation", "scale", "skin"];

function hasPlainTriangles({ meshes, accessors }: GltfJson): boolean {
  return meshes.every(({ primitives }) =>
    primitives.every(({ attributes, indices, mode = 4 }) => {
      const position = accessors[attributes.POSITION ?? -1];
      const index = accessors[indices ?? -1];
      const stored = position?.bufferView !== undefined && index?.bufferView !== undefined;
      return (
        stored && mode === 4 && position.componentType === FLOAT && position.type === "VEC3" && index.count % 3 === 0
      );
    }),
  );
}

function faultOf(json: GltfJson): string | null {
  const parts = json.nodes.filter((node) => node.mesh !== undefined);
  const extension = [...json.extensionsUsed, ...json.extensionsRequired].find((name) => name !== "EXT_texture_webp");
  if (json.asset.version !== "2.0") return "is not glTF 2.0";
  if (json.buffers.length > 1 || [...json.buffers, ...json.images].some(({ uri }) => uri !== undefined)) {
    return "refers to other files";
  }
  if (extension) return `uses ${extension}`;
  if (countTriangles(json) === 0) return "holds no triangles";
  if (!hasPlainTriangles(json)) return "holds more than plain, indexed triangles";
  if (json.nodes.some((node) => node.children) || parts.some((part) => TRANSFORMS.some((key) => key in part))) {
    return "has nested or transformed parts";
  }
  if (new Set(parts.map((part) => part.name).filter(Boolean)).size < parts.length)
    return "has parts with no name of their own";
  return null;
}

/** Whether bytes are a shape as `importModel` writes them, and so safe to store and hand to browsers. Reads only the JSON. */
export function validateShape(glb: Uint8Array): { triangles: number; parts: number } {
  checkFileSizes([{ name: FILE, size: glb.length }]);
  if (!isGlb(glb)) throw new ModelError(`${FILE} is not a GLB file.`);
  const { text, binary } = splitGlb(FILE, glb);
  const json = parseGltfJson(FILE, text);
  const fault = faultOf(json);
  if (fault) throw new ModelError(`${FILE} ${fault}. Convert it in the designer or with the "model convert" command.`);
  if ((binary?.length ?? 0) < (json.buffers[0]?.byteLength ?? 0)) throw cutShort(FILE);
  const parts = json.nodes.filter((node) => node.mesh !== undefined).length;
  checkCount(FILE, "parts", parts);
  return { triangles: countTriangles(json), parts };
}
