import type { Edit, Node } from "jsonc-parser";
import { OFFSET_NAMES, type OffsetName, type Offsets } from "@/lib/vehicle/offsets";
import { engineNumber, engineVector, PROPERTY_NAMES, vectorOf } from "@/lib/vehicle/vector-text";
import type { Vec3 } from "@/lib/space/vector";
import type { Entity, Property } from "./entities";
import { gameObjects } from "./game-objects";
import { expandInstances } from "./instances";
import { PrefabError } from "./prefab-error";
import { entriesOf, placeOf, valueOf, type PrefabFile } from "./syntax";
import { appendItems, colonIn, editFile, type MakeEdits } from "./text-edits";
import { readVector } from "./values";
import { componentProblem, offsetProperty, vehicleComponents } from "./vehicle-component";

export interface WrittenFile {
  path: string;
  bytes: Uint8Array;
  /** Those that change in it. */
  offsets: OffsetName[];
}

export interface WriteOptions {
  /** Overrides an inherited offset in this prefab's patch, and leaves the prefab that it comes from alone. */
  override?: boolean;
}

type Value = [name: OffsetName, vector: Vec3];

/** Equal as the engine holds them, in single precision. */
function sameNumber(a: number, b: number): boolean {
  return Math.fround(a) === Math.fround(b);
}

/** Null for a malformed value: writing over it is how it gets mended. */
function presentValue(property: Property | undefined): Vec3 | null {
  try {
    return property ? readVector(property) : null;
  } catch (error) {
    if (error instanceof PrefabError) return null;
    throw error;
  }
}

function replaceValue(property: Property, wanted: Vec3): MakeEdits {
  const present = presentValue(property);
  const over = ({ offset, length }: Node, content: string): Edit => ({ offset, length, content });
  return (_, inText) => {
    const node = inText(property.node);
    if (!present || node.type !== "array") return [over(node, `"${engineVector(wanted)}"`)];
    return wanted.flatMap((number, axis) =>
      sameNumber(present[axis]!, number) ? [] : [over(node.children![axis]!, engineNumber(number))],
    );
  };
}

function addProperties({ node }: Entity, values: Value[]): MakeEdits {
  const camelCase = entriesOf(node).some(([name]) => (OFFSET_NAMES as readonly string[]).includes(name));
  return (text, inText) => {
    const colon = colonIn(text, inText(node));
    const items = values.map(
      ([name, to]) => `"${camelCase ? name : PROPERTY_NAMES[name]}"${colon}"${engineVector(to)}"`,
    );
    return appendItems(text, inText(node), items);
  };
}

function addOverrides({ instance, properties }: Entity, values: Value[]): MakeEdits {
  const list = valueOf(valueOf(instance!.node, "__PrefabInstancePatch"), "PropertyOverrides");
  if (list?.type !== "array" || !/^[\w-]+$/.test(instance!.id)) {
    throw new PrefabError(
      `The instance on ${placeOf(instance!)} has no patch to hold an override. Save it in the engine's editor first.`,
    );
  }
  const target = `"Target": { "Type": "Component", "IdValue": "${instance!.id}" }`;
  const items = values.map(([name, vector]) => {
    // The engine applies a patch by the exact name.
    const property = properties.get(name.toLowerCase())?.name ?? PROPERTY_NAMES[name];
    return `{ ${target}, "Property": "${property}", "Value": "${engineVector(vector)}" }`;
  });
  return (text, inText) => appendItems(text, inText(list), items);
}

/**
 * Sets the given offsets, each in the file that decides it, and leaves every other byte as it is. A value that does not
 * change keeps its spelling, and a file with nothing to change is not among those returned.
 */
export function writePrefab(
  top: PrefabFile,
  offsets: Partial<Offsets>,
  { override }: WriteOptions = {},
): WrittenFile[] {
  const { entities, missing } = expandInstances(top);
  const components = vehicleComponents(gameObjects(entities));
  const problem = componentProblem(components);
  if (problem) throw new PrefabError([...missing, problem, "Nothing was changed."].join(" "));
  const component = components[0]!;
  const { entity } = component;

  const changes: { file: PrefabFile; names: OffsetName[]; edits: MakeEdits }[] = [];
  const [added, overridden]: [Value[], Value[]] = [[], []];
  for (const name of OFFSET_NAMES) {
    const wanted = offsets[name];
    if (!wanted) continue;
    const checked = vectorOf(wanted);
    if ("problem" in checked) throw new PrefabError(`${PROPERTY_NAMES[name]} cannot be written. ${checked.problem}`);
    const property = offsetProperty(component, name);
    if (presentValue(property)?.every((number, axis) => sameNumber(number, wanted[axis]!))) continue;
    if (override && (property ?? entity).file !== top) overridden.push([name, wanted]);
    else if (property) changes.push({ file: property.file, names: [name], edits: replaceValue(property, wanted) });
    else added.push([name, wanted]);
  }
  const namesOf = (values: Value[]): OffsetName[] => values.map(([name]) => name);
  if (added.length > 0) changes.push({ file: entity.file, names: namesOf(added), edits: addProperties(entity, added) });
  if (overridden.length > 0)
    changes.push({ file: top, names: namesOf(overridden), edits: addOverrides(entity, overridden) });

  return [...new Set(changes.map(({ file }) => file))].map((file) => {
    const own = changes.filter((change) => change.file === file);
    return {
      path: file.path,
      bytes: editFile(
        file,
        own.map(({ edits }) => edits),
      ),
      offsets: own.flatMap(({ names }) => names),
    };
  });
}
