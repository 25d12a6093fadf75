import { ModelError } from "@/lib/formats/model/model-error";
import { Fields } from "./fields";
import { parseKv3 } from "./kv3";
import { VMDL_LIMITS } from "./limits";
import { follow, once, readText, type Source } from "./source";

export interface ModelNode {
  /** Its `_class`. */
  type: string;
  fields: Fields;
  children: ModelNode[];
}

/** A model's enabled nodes, with each folder and each included file replaced by its contents. */
export async function readNodes(source: Source): Promise<ModelNode[]> {
  const rootOf = once(async (path) => {
    const root = new Fields(parseKv3(await readText(path, source.project), path), path).object("rootNode");
    if (root.text("_class") === "RootNode") return root;
    throw new ModelError(`${path} is not a ModelDoc model: it has no RootNode.`);
  });

  const counts = { nodes: 0, includes: 0 };
  function count(what: keyof typeof counts): void {
    if (++counts[what] <= VMDL_LIMITS[what]) return;
    throw new ModelError(
      `${source.path} has more than ${VMDL_LIMITS[what].toLocaleString("en")} ${what}, which is the limit.`,
    );
  }

  async function include(referrer: string, reference: string, within: string[]): Promise<ModelNode[]> {
    if (!reference) return [];
    count("includes");
    const root = await follow(referrer, reference, source, async (path) => {
      if (within.includes(path)) throw new ModelError(`${path} includes itself.`);
      return rootOf(path);
    });
    if (!root) Object.assign(source.lacks, { parts: true, colliders: true });
    return root ? contentsOf(root, [...within, root.file]) : [];
  }

  async function childrenOf(parent: Fields, within: string[]): Promise<ModelNode[]> {
    const nodes: ModelNode[][] = [];
    for (const fields of parent.objects("children")) {
      count("nodes");
      if (fields.flag("disabled")) continue;
      const type = fields.text("_class");
      const children = await childrenOf(fields, within);
      if (type === "Prefab") nodes.push(await include(fields.file, fields.text("target_file"), within));
      nodes.push(type === "Folder" || type === "Prefab" ? children : [{ type, fields, children }]);
    }
    return nodes.flat();
  }

  async function contentsOf(root: Fields, within: string[]): Promise<ModelNode[]> {
    const own = await childrenOf(root, within);
    const base = root.text("base_model_name");
    if (!base) return own;
    if (listed(own, "RenderMeshList").length > 0) {
      source.warn(`${root.file} has meshes of its own, so its base model, ${base}, is assumed to add none.`);
      return own;
    }
    const inherited = await include(root.file, base, within);
    if (inherited.length > 0) source.warn(`${root.file} has no meshes, and is assumed to look like its base, ${base}.`);
    return [...inherited, ...own];
  }

  return contentsOf(await rootOf(source.path), [source.path]);
}

const isList = ({ type }: ModelNode): boolean => type.endsWith("List") || type === "Skeleton";

/** What the model's lists of one type hold. An included file puts its lists inside another; a break piece's are its own. */
export function listed(nodes: ModelNode[], list: string): ModelNode[] {
  return nodes
    .filter(isList)
    .flatMap(({ type, children }) =>
      children.flatMap((child) => (isList(child) ? listed([child], list) : type === list ? child : [])),
    );
}
