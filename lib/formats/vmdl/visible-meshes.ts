import { listed, type ModelNode } from "./nodes";

/** What a renderer holds until its groups are chosen. */
const ALL_ONES = 2n ** 64n - 1n;

/** The engine numbers the meshes that have no name. */
function meshNames(meshes: ModelNode[]): string[] {
  let unnamed = 0;
  return meshes.map(({ fields }) => fields.text("name").toLowerCase() || `unnamed_${++unnamed}`);
}

function meshesOf(sets: ModelNode[]): Set<string> {
  return new Set(sets.flatMap(({ fields }) => fields.texts("meshes")).map((name) => name.toLowerCase()));
}

/** A mesh that none of the sets lists is always there. */
function shownBy(sets: ModelNode[], chosen: ModelNode[]): (name: string) => boolean {
  const [inAny, inChosen] = [meshesOf(sets), meshesOf(chosen)];
  return (name) => inChosen.has(name) || !inAny.has(name);
}

/** The render meshes of the finest level of detail. `mask` has a bit for each choice of each body group, in order. */
export function visibleMeshes(nodes: ModelNode[], mask = ALL_ONES): ModelNode[] {
  const groups = listed(nodes, "BodyGroupList");
  const choices = groups.flatMap(({ children }) => children);
  const chosen =
    mask === ALL_ONES
      ? groups.flatMap(({ children }) => children.slice(0, 1))
      : choices.filter((_, bit) => (mask >> BigInt(bit)) & 1n);
  const levels = listed(nodes, "LODGroupList")
    .filter(({ type }) => type === "LODGroup")
    .sort((a, b) => a.fields.number("switch_threshold", 0) - b.fields.number("switch_threshold", 0));
  const tests = [shownBy(choices, chosen), shownBy(levels, levels.slice(0, 1))];

  const meshes = listed(nodes, "RenderMeshList");
  const names = meshNames(meshes);
  return meshes.filter((_, at) => tests.every((shows) => shows(names[at]!)));
}
