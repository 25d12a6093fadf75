import type { Edit, Node } from "jsonc-parser";
import { OFFSET_NAMES, type OffsetName, type Offsets } from "@/lib/layout/offsets";
import { engineNumber, engineVector, PROPERTY_NAMES, vectorOf } from "@/lib/layout/vector-text";
import type { Vec3 } from "@/lib/space/vector";
import { componentsOfType, gameObjects } from "./game-objects";
import { PrefabError } from "./prefab-error";
import { entriesOf, parsePrefab } from "./syntax";
import { readVector } from "./values";
import { componentProblem, offsetNode, VEHICLE_COMPONENT } from "./vehicle-component";

/** Equal as the engine holds them, in single precision. */
function sameNumber(a: number, b: number): boolean {
  return Math.fround(a) === Math.fround(b);
}

function presentValue(text: string, node: Node): Vec3 | null {
  try {
    return readVector({ text, node });
  } catch (error) {
    // Writing over a malformed value is how it gets mended.
    if (error instanceof PrefabError) return null;
    throw error;
  }
}

function replaceValue(text: string, node: Node, wanted: Vec3): Edit[] {
  const present = presentValue(text, node);
  const changed = [0, 1, 2].filter((axis) => !present || !sameNumber(present[axis]!, wanted[axis]!));
  const over = ({ offset, length }: Node, content: string): Edit => ({ offset, length, content });
  if (present && node.type === "array")
    return changed.map((axis) => over(node.children![axis]!, engineNumber(wanted[axis]!)));
  return changed.length > 0 ? [over(node, `"${engineVector(wanted)}"`)] : [];
}

/** Not by `trimEnd`, which would take the last byte of an "à" for a no-break space. */
function spaceBefore(text: string, offset: number): string {
  let start = offset;
  while (/[ \t\r\n]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, offset);
}

/** Adds properties at the component's end, spaced as its last property is, and after any comment on that. */
function appendProperties(text: string, component: Node, added: [OffsetName, Vec3][]): Edit[] {
  const last = component.children!.at(-1)!;
  const [key, value] = last.children as [Node, Node];
  const before = spaceBefore(text, key.offset);
  const newLine = /(\r\n|\r|\n)[ \t]*$/.exec(before.slice(-1000))?.[0];
  const between = text.slice(key.offset + key.length, value.offset);
  const colon = /^[ \t]*:[ \t]*$/.test(between) ? between : ": ";
  const camelCase = entriesOf(component).some(([name]) => (OFFSET_NAMES as readonly string[]).includes(name));
  const content = added
    .map(
      ([name, vector]) =>
        `${newLine ?? before}"${camelCase ? name : PROPERTY_NAMES[name]}"${colon}"${engineVector(vector)}"`,
    )
    .join(",");

  const valueEnd = value.offset + value.length;
  const brace = component.offset + component.length - 1;
  const contentEnd = newLine ? brace - spaceBefore(text, brace).length : valueEnd;
  return [
    { offset: valueEnd, length: 0, content: "," },
    { offset: contentEnd, length: 0, content },
  ];
}

function splice(bytes: Uint8Array, edits: Edit[]): Uint8Array {
  const growth = edits.reduce((sum, edit) => sum + edit.content.length - edit.length, 0);
  const result = new Uint8Array(bytes.length + growth);
  let read = 0;
  let written = 0;
  for (const { offset, length, content } of edits.toSorted((a, b) => a.offset - b.offset)) {
    result.set(bytes.subarray(read, offset), written);
    written += offset - read;
    result.set(new TextEncoder().encode(content), written);
    written += content.length;
    read = offset + length;
  }
  result.set(bytes.subarray(read), written);
  return result;
}

/** Sets the given offsets, and leaves every other byte as it is. A value that does not change keeps its spelling. */
export function writePrefab(bytes: Uint8Array, offsets: Partial<Offsets>): Uint8Array {
  const syntax = parsePrefab(bytes, "latin1");
  const { text } = syntax;
  const components = componentsOfType(gameObjects(syntax), VEHICLE_COMPONENT);
  const problem = componentProblem(text, components);
  if (problem) throw new PrefabError(`${problem} Nothing was changed.`);
  const component = components[0]!.node;

  const edits: Edit[] = [];
  const added: [OffsetName, Vec3][] = [];
  for (const name of OFFSET_NAMES) {
    const wanted = offsets[name];
    if (!wanted) continue;
    const checked = vectorOf(wanted);
    if ("problem" in checked) throw new PrefabError(`${PROPERTY_NAMES[name]} cannot be written. ${checked.problem}`);
    const node = offsetNode(text, component, name);
    if (node) edits.push(...replaceValue(text, node, wanted));
    else added.push([name, wanted]);
  }
  if (added.length > 0) edits.push(...appendProperties(text, component, added));
  return splice(bytes, edits);
}
