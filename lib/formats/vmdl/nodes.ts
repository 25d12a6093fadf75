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
export async function readNodes(source: Source): Promise<ModelNode> {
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

  async function include(prefab: Fields, within: string[]): Promise<ModelNode[]> {
    count("includes");
    const reference = prefab.text("target_file");
    if (!reference) return [];
    const root = await follow(prefab.file, reference, source, async (path) => {
      if (within.includes(path)) throw new ModelError(`${path} includes itself.`);
      return rootOf(path);
    });
    return root ? childrenOf(root, [...within, root.file]) : [];
  }

  async function childrenOf(parent: Fields, within: string[]): Promise<ModelNode[]> {
    const nodes: ModelNode[][] = [];
    for (const fields of parent.objects("children")) {
      count("nodes");
      if (fields.flag("disabled")) continue;
      const type = fields.text("_class");
      const children = await childrenOf(fields, within);
      if (type === "Prefab") nodes.push(await include(fields, within));
      nodes.push(type === "Prefab" || type === "Folder" ? children : [{ type, fields, children }]);
    }
    return nodes.flat();
  }

  const root = await rootOf(source.path);
  return { type: "RootNode", fields: root, children: await childrenOf(root, [source.path]) };
}

/** What the model's lists of one type hold. The meshes of a break piece, for one, are not in these. */
export function listed(root: ModelNode, list: string): ModelNode[] {
  return root.children.flatMap((node) => {
    if (node.type === "PrefabList") return listed(node, list);
    return node.type === list ? node.children : [];
  });
}
