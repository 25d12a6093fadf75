import type { ScenePart } from "@/lib/formats/model/scene";
import type { Fields } from "./fields";
import type { Source } from "./source";

/** A mesh's or bone's name as the engine matches it: "Cube.001" is "cube_001". */
export function engineName(name: string): string {
  return name.replace(/[^\p{L}\p{N}]/gu, "_").toLowerCase();
}

/**
 * The meshes that a node's `import_filter` keeps. Older editors list an FBX's geometry names and newer ones its object
 * names, and a .vmdl does not say which wrote it, so the names that the list is made of decide.
 */
export function filterMeshes(node: Fields, parts: ScenePart[], { warn }: Pick<Source, "warn">): ScenePart[] {
  const filter = node.object("import_filter");
  const exceptions = new Set(filter.texts("exception_list").map(engineName));
  const keepsListed = filter.flag("exclude_by_default");

  function by(key: "meshName" | "name"): { kept: ScenePart[]; found: number } {
    const names = parts.map((part) => engineName(part[key]));
    const kept = parts.filter((_, at) => exceptions.has(names[at]!) === keepsListed);
    return { kept, found: new Set(names.filter((name) => exceptions.has(name))).size };
  }
  const [geometry, object] = [by("meshName"), by("name")];
  const onlyFit = (one: typeof object, other: typeof object): boolean =>
    one.found > other.found && (one.found === exceptions.size || other.found === 0);

  const { kept } = onlyFit(object, geometry) ? object : geometry;
  const agree = kept.length === object.kept.length && kept.every((part, at) => part === object.kept[at]);
  const subject = `An import filter for ${node.text("filename")} in ${node.file}`;
  if (kept.length === 0) warn(`${subject} keeps none of its meshes.`);
  else if (!agree && !onlyFit(geometry, object)) {
    warn(`${subject} fits both its objects' names and its geometries' names. The geometries are assumed.`);
  }
  return kept;
}
