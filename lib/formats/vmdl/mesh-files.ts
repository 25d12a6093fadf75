import { baseName, extensionOf, type ModelFile } from "@/lib/formats/model/files";
import { MODEL_LIMITS } from "@/lib/formats/model/limits";
import { ModelError } from "@/lib/formats/model/model-error";
import { readModel } from "@/lib/formats/model/read-model";
import type { Scene, ScenePart } from "@/lib/formats/model/scene";
import type { Fields } from "./fields";
import { attempt, findBeside, follow, once, type Source } from "./source";

export interface MeshFile extends Scene {
  path: string;
}

/** The file that a node names, with the meshes that pass its import filter. */
export type ImportMesh = (node: Fields) => Promise<MeshFile | undefined>;

const filterName = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, "_").toLowerCase();

function filtered(parts: ScenePart[], filter: Fields): ScenePart[] {
  const exceptions = new Set(filter.texts("exception_list").map(filterName));
  return parts.filter(({ meshName }) => exceptions.has(filterName(meshName)) === filter.flag("exclude_by_default"));
}

async function readMeshFile(path: string, source: Source): Promise<MeshFile> {
  const { project, draco, textures, warn } = source;
  if (![".fbx", ".obj"].includes(extensionOf(path))) {
    throw new ModelError(`${baseName(path)} is neither FBX nor OBJ, which are the meshes that Motorpool reads.`);
  }
  // Images wait until it is known which materials the .vmdl replaces.
  async function find(name: string): Promise<ModelFile | undefined> {
    const library = textures && extensionOf(name) === ".mtl" && (await findBeside(path, name, project));
    const bytes = library && (await attempt(() => project.read(library)));
    return bytes ? { name, bytes } : undefined;
  }
  const scene = await readModel(await project.read(path), {
    file: path,
    find,
    draco,
    warn,
    warnOfColors: () => {},
  });
  return { ...scene, path };
}

export function meshImporter(source: Source): ImportMesh {
  let files = 0;
  const read = once(async (path) => {
    if (++files > MODEL_LIMITS.files) throw new ModelError(`A model may have ${MODEL_LIMITS.files} mesh files.`);
    return readMeshFile(path, source);
  });

  return async (node) => {
    const reference = node.text("filename");
    const file = reference ? await follow(node.file, reference, source, read) : undefined;
    if (!file) return undefined;
    const parts = filtered(file.parts, node.object("import_filter"));
    if (parts.length === 0) source.warn(`An import filter in ${node.file} keeps none of the meshes of ${reference}.`);
    return { ...file, parts };
  };
}
