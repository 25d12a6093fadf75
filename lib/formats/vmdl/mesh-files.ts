import { baseName, extensionOf } from "@/lib/formats/model/files";
import { MAIN_FILE_EXTENSIONS } from "@/lib/formats/model/limits";
import { ModelError } from "@/lib/formats/model/model-error";
import { readModel } from "@/lib/formats/model/read-model";
import type { Scene, ScenePart } from "@/lib/formats/model/scene";
import type { Fields } from "./fields";
import { follow, once, type Source } from "./source";

/** The file that a node names, with the meshes that pass its import filter. */
export type ImportMesh = (node: Fields) => Promise<Scene | undefined>;

const filterName = (name: string): string => name.replaceAll(".", "_").toLowerCase();

function filtered(parts: ScenePart[], filter: Fields): ScenePart[] {
  const exceptions = new Set(filter.texts("exception_list").map(filterName));
  return parts.filter(({ meshName }) => exceptions.has(filterName(meshName)) === filter.flag("exclude_by_default"));
}

export function meshImporter(source: Source): ImportMesh {
  const read = once(async (path) => {
    if (!MAIN_FILE_EXTENSIONS.includes(extensionOf(path))) {
      throw new ModelError(`${baseName(path)} is not in a format that Motorpool reads. Export it as FBX.`);
    }
    const reading = { file: path, find: () => undefined, draco: source.draco, warn: () => {} };
    return readModel(await source.project.read(path), reading);
  });

  return async (node) => {
    const reference = node.text("filename");
    const scene = reference ? await follow(node.file, reference, source, read) : undefined;
    return scene && { ...scene, parts: filtered(scene.parts, node.object("import_filter")) };
  };
}
