import { baseName } from "@/lib/formats/model/files";
import { listed, type ModelNode } from "./nodes";

const inFull = (name: string): string =>
  baseName(name)
    .toLowerCase()
    .replace(/\.vmat$/, "");

/** Most editors drop everything after a dot, so that "Paint.001" is "paint.vmat". */
export const withoutSuffix = (name: string): string => name.replace(/\.[^\\/]*$/, "");

/** Gives the .vmat that a model puts in the place of a mesh's material, if any. */
export function remapper(nodes: ModelNode[]): (material: string) => string | undefined {
  const group = listed(nodes, "MaterialGroupList").find(({ type }) => type === "DefaultMaterialGroup")?.fields;
  if (group?.flag("use_global_default")) return () => group.text("global_default_material");
  const remaps = new Map(group?.objects("remaps").map((remap) => [inFull(remap.text("from")), remap.text("to")]));
  return (material) => remaps.get(inFull(material)) ?? remaps.get(inFull(withoutSuffix(material))) ?? remaps.get("");
}
