import { baseName, extensionOf, type ModelFile } from "@/lib/formats/model/files";
import { checkFileSizes } from "@/lib/formats/model/limits";
import { ModelError } from "@/lib/formats/model/model-error";
import { readModel } from "@/lib/formats/model/read-model";
import type { Scene } from "@/lib/formats/model/scene";
import type { Fields } from "./fields";
import { filterMeshes } from "./import-filter";
import { attempt, findBeside, follow, once, type Source } from "./source";

export interface MeshFile extends Scene {
  path: string;
}

/** The file that a node names, with the meshes that pass its import filter. */
export type ImportMesh = (node: Fields) => Promise<MeshFile | undefined>;

async function readMeshFile(path: string, bytes: Uint8Array, source: Source): Promise<MeshFile> {
  const { project, draco, textures, warn } = source;
  // Images wait until it is known which materials the .vmdl replaces.
  async function find(name: string): Promise<ModelFile | undefined> {
    const library = textures && extensionOf(name) === ".mtl" && (await findBeside(path, name, project));
    const text = library && (await attempt(() => project.read(library)));
    return text ? { name, bytes: text } : undefined;
  }
  return { ...(await readModel(bytes, { file: path, find, draco, warn, warnOfColors: () => {} })), path };
}

export function meshImporter(source: Source): ImportMesh {
  const files: { name: string; size: number }[] = [];
  const read = once(async (path) => {
    if (![".fbx", ".obj"].includes(extensionOf(path))) {
      throw new ModelError(`${baseName(path)} is neither FBX nor OBJ, which are the meshes that Motorpool reads.`);
    }
    const bytes = await source.project.read(path);
    const file = { name: path, size: bytes.length };
    checkFileSizes([...files, file]);
    files.push(file);
    return readMeshFile(path, bytes, source);
  });

  return async (node) => {
    const reference = node.text("filename");
    const file = reference ? await follow(node.file, reference, source, read) : undefined;
    return file && { ...file, parts: filterMeshes(node, file.parts, source) };
  };
}
