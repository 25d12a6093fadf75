import type { Node } from "jsonc-parser";
import { declaredEntity, setProperty, type Entity } from "./entities";
import { PREFAB_LIMITS } from "./limits";
import { PrefabError } from "./prefab-error";
import { entriesOf, objectsIn, placeOf, textOf, valueOf, type Located, type PrefabFile } from "./syntax";

export interface Expansion {
  /** The root first. */
  entities: Entity[];
  /** A sentence for each instance whose prefab could not be read. */
  missing: string[];
}

type Expand = (object: Located) => Entity[];

/** What an instance from before there were patches says of its root. What it leaves out is reset. */
const OWN_PROPERTIES = ["Position", "Rotation", "Scale", "Enabled", "Flags"];

function idIn(identifier: Node | undefined): string {
  return textOf(valueOf(identifier, "IdValue")).toLowerCase();
}

/** In the engine's order: removals, additions, moves, overrides. Whatever names a missing object is passed over. */
function applyPatch(entities: Entity[], { file, node }: Located, expand: Expand): void {
  const byId = new Map(entities.map((entity) => [entity.ids.at(-1)!, entity]));
  const listed = (name: string): Node[] => objectsIn(valueOf(node, name));
  const named = (item: Node, key: string): Entity | undefined => byId.get(idIn(valueOf(item, key)));

  for (const item of listed("RemovedObjects")) {
    const removed = named(item, "Id");
    if (!removed?.parent) continue;
    removed.parent = null;
    byId.delete(removed.ids.at(-1)!);
  }
  const additions = listed("AddedObjects").filter((item) => valueOf(item, "Data")?.type === "object");
  for (const item of additions) {
    const data = { file, node: valueOf(item, "Data")! };
    const isComponent = valueOf(valueOf(item, "Id"), "Type")?.value === "Component";
    const added = isComponent ? [declaredEntity("Component", data, null)] : expand(data);
    byId.set(idIn(valueOf(item, "Id")), added[0]!);
    for (const entity of added) entities.push(entity);
  }
  for (const item of additions) named(item, "Id")!.parent = named(item, "Parent") ?? null;
  for (const item of listed("MovedObjects")) {
    const moved = named(item, "Id");
    if (moved?.parent) moved.parent = named(item, "NewParent") ?? null;
  }
  for (const item of listed("PropertyOverrides")) {
    const [target, value] = [named(item, "Target"), valueOf(item, "Value")];
    if (target && value) setProperty(target, { file, node: value, name: textOf(valueOf(item, "Property")) });
  }
}

/** An instance without a patch sets its root's properties itself, and those of components through variables. */
function applyVariables(entities: Entity[], { file, node }: Located, used: PrefabFile): void {
  const root = entities[0]!;
  for (const name of OWN_PROPERTIES) root.properties.delete(name.toLowerCase());
  for (const name of [...OWN_PROPERTIES, "Name"]) {
    const value = valueOf(node, name);
    if (value) setProperty(root, { file, node: value, name });
  }
  for (const variable of objectsIn(valueOf(used.rootObject, "__variables"))) {
    const value = valueOf(valueOf(node, "__PrefabVariables"), textOf(valueOf(variable, "Id")));
    for (const target of value ? objectsIn(valueOf(variable, "Targets")) : []) {
      const component = entities.find(({ ids }) => ids.at(-1) === textOf(valueOf(target, "Id")).toLowerCase());
      if (component) setProperty(component, { file, node: value!, name: textOf(valueOf(target, "Property")) });
    }
  }
}

function giveInstanceIds(entities: Entity[], instance: Node): void {
  const pairs = entriesOf(valueOf(instance, "__PrefabIdToInstanceId"));
  const instanceIds = new Map(pairs.map(([from, to]) => [from.toLowerCase(), textOf(to).toLowerCase()]));
  for (const { ids } of entities) if (instanceIds.has(ids.at(-1)!)) ids.push(instanceIds.get(ids.at(-1)!)!);
}

/** A prefab's objects and components, with each instance replaced by its prefab's contents and patched. */
export function expandInstances(top: PrefabFile): Expansion {
  const missing = new Set<string>();
  const open = [top];
  let [count, depth] = [0, 0];

  function expandInstance(instance: Located, reference: string): Entity[] {
    const used = instance.file.uses.get(reference);
    if (!used || used instanceof PrefabError) {
      const cause = used ? `could not be read. ${used.message}` : "is not among the project's files.";
      missing.add(`The prefab ${reference}, which ${placeOf(instance)} uses, ${cause}`);
      return [declaredEntity("GameObject", instance, null)];
    }
    if (open.includes(used))
      throw new PrefabError(`${used.path} holds an instance of itself, on ${placeOf(instance)}.`);

    open.push(used);
    const entities = expand({ file: used, node: used.rootObject });
    open.pop();
    for (const entity of entities) entity.instance = { ...instance, id: entity.ids.at(-1)! };
    const patch = valueOf(instance.node, "__PrefabInstancePatch");
    if (patch) applyPatch(entities, { file: instance.file, node: patch }, expand);
    else applyVariables(entities, instance, used);
    giveInstanceIds(entities, instance.node);
    if (instance.node !== instance.file.rootObject) for (const entity of entities) entity.isNested = true;
    return entities;
  }

  function expandObject({ file, node }: Located): Entity[] {
    const object = declaredEntity("GameObject", { file, node }, null);
    const components = objectsIn(valueOf(node, "Components")).map((node) =>
      declaredEntity("Component", { file, node }, object),
    );
    count += 1 + components.length;
    const children = objectsIn(valueOf(node, "Children")).map((node) => expand({ file, node }));
    for (const [child] of children) child!.parent = object;
    return [object, ...components, ...children.flat()];
  }

  function expand(object: Located): Entity[] {
    if (count > PREFAB_LIMITS.entities || ++depth > PREFAB_LIMITS.depth) {
      const limits = `${PREFAB_LIMITS.entities.toLocaleString("en")} objects and components, ${PREFAB_LIMITS.depth} deep`;
      throw new PrefabError(`With its instances, this prefab is past the limit of ${limits}.`);
    }
    const reference = textOf(valueOf(object.node, "__Prefab"));
    const entities = reference ? expandInstance(object, reference) : expandObject(object);
    depth--;
    return entities;
  }

  const entities = expand({ file: top, node: top.rootObject });
  return { entities, missing: [...missing] };
}
