// Edits of a prefab's bytes. They are made on its Latin-1 tree, in which an offset is a byte.
import type { Edit, Node } from "jsonc-parser";
import { parsePrefab, type PrefabFile } from "./syntax";

/** Makes edits, given the file's text and a way from a node of its own tree to the same node in that text. */
export type MakeEdits = (text: string, inText: (node: Node) => Node) => Edit[];

/** Not by `trimEnd`, which would take the last byte of an "à" for a no-break space. */
function spaceBefore(text: string, offset: number): string {
  let start = offset;
  while (/[ \t\r\n]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, offset);
}

/** Adds to the end of an object or a list, spaced as its last item is, and after any comment on that. */
export function appendItems(text: string, container: Node, items: string[]): Edit[] {
  const last = container.children!.at(-1);
  const bracket = container.offset + container.length - 1;
  if (!last) return [{ offset: bracket, length: 0, content: items.join(", ") }];
  const before = spaceBefore(text, last.offset);
  const newLine = /(\r\n|\r|\n)[ \t]*$/.exec(before.slice(-1000))?.[0];
  const lastEnd = last.offset + last.length;
  const contentEnd = newLine ? bracket - spaceBefore(text, bracket).length : lastEnd;
  return [
    { offset: lastEnd, length: 0, content: "," },
    { offset: contentEnd, length: 0, content: items.map((item) => (newLine ?? before) + item).join(",") },
  ];
}

/** What stands between a name and its value in an object's last property. */
export function colonIn(text: string, object: Node): string {
  const [key, value] = object.children!.at(-1)!.children as [Node, Node];
  const between = text.slice(key.offset + key.length, value.offset);
  return /^[ \t]*:[ \t]*$/.test(between) ? between : ": ";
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

export function editFile({ bytes }: PrefabFile, makers: MakeEdits[]): Uint8Array {
  const { text, rootObject } = parsePrefab(bytes, "", "latin1");
  const tree = rootObject.parent!.parent!;
  const inText = (node: Node): Node =>
    node.parent ? inText(node.parent).children![node.parent.children!.indexOf(node)]! : tree;
  return splice(
    bytes,
    makers.flatMap((make) => make(text, inText)),
  );
}
