import { parseTree, printParseErrorCode, visit, type Node, type ParseError } from "jsonc-parser";
import { baseName } from "@/lib/formats/model/files";
import { checkPrefabSize, PREFAB_LIMITS } from "./limits";
import { PrefabError } from "./prefab-error";

/** A prefab with its syntax tree, which knows where each value is. Nothing is ever written from the tree. */
export interface PrefabFile {
  /** In its project. Empty where it has no name. */
  path: string;
  bytes: Uint8Array;
  text: string;
  rootObject: Node;
  /** By reference: the prefabs that it holds instances of, or why one could not be read. */
  uses: Map<string, PrefabFile | PrefabError>;
}

/** A place in a prefab. */
export interface Located {
  file: PrefabFile;
  node: Node;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function placeOf({ file, node }: Located): string {
  return `line ${lineAt(file.text, node.offset)}${file.path && ` of ${baseName(file.path)}`}`;
}

/** An object's property, in any letter case, as the engine matches them. */
export function valueOf(object: Node | undefined, name: string): Node | undefined {
  const wanted = name.toLowerCase();
  return entriesOf(object).findLast(([key]) => key.toLowerCase() === wanted)?.[1];
}

export function textOf(node: Node | undefined): string {
  return node?.type === "string" ? (node.value as string) : "";
}

export function entriesOf(object: Node | undefined): [key: string, value: Node][] {
  if (object?.type !== "object") return [];
  return object.children!.map(({ children }) => [children![0]!.value as string, children![1]!]);
}

export function objectsIn(list: Node | undefined): Node[] {
  return list?.type === "array" ? list.children!.filter((item) => item.type === "object") : [];
}

function syntaxError(text: string, { error, offset }: ParseError): PrefabError {
  const rest = text.slice(offset);
  if (!/[}\]]/.test(rest))
    return new PrefabError("This prefab is cut short: its end is missing. Copy or save it again.");
  const line = lineAt(text, offset);
  if (/^[}\]]/.test(rest) && text.slice(0, offset).trimEnd().endsWith(",")) {
    return new PrefabError(
      `This prefab has a trailing comma before the bracket on line ${line}, which the engine refuses.`,
    );
  }
  if (rest.startsWith("<<<<<<<"))
    return new PrefabError(`This prefab has an unresolved merge conflict on line ${line}.`);
  const cause = printParseErrorCode(error)
    .replace(/(?<=.)[A-Z]/g, " $&")
    .toLowerCase();
  return new PrefabError(`This prefab is not valid JSON: ${cause} on line ${line}.`);
}

/** Stops at the first error, and before the parser's recursion could overflow. */
function checkSyntax(text: string): void {
  let depth = 0;
  const enter = (): void => {
    if (++depth > PREFAB_LIMITS.depth)
      throw new PrefabError(`This file is nested more than ${PREFAB_LIMITS.depth} deep.`);
  };
  const leave = (): void => void depth--;
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onError(error, offset, length) {
      throw syntaxError(text, { error, offset, length });
    },
  });
}

/** With "latin1" every byte is one character, so that offsets in the tree are offsets in the file. */
export function parsePrefab(bytes: Uint8Array, path = "", encoding: "utf-8" | "latin1" = "utf-8"): PrefabFile {
  checkPrefabSize(bytes.length);
  const text = new TextDecoder(encoding).decode(bytes).replace(/^ï»¿/, "   ");
  if (text.trim() === "") throw new PrefabError("This file is empty.");
  if (text.includes("\0")) {
    throw new PrefabError(
      "This file is not UTF-8 text. Choose a .prefab as the editor saves it, not a compiled or UTF-16 one.",
    );
  }
  if (!/^\s*[{/]/.test(text)) throw new PrefabError("This file is not a prefab, which is a JSON object.");
  checkSyntax(text);

  const tree = parseTree(text);
  const rootObject = valueOf(tree, "RootObject");
  if (rootObject?.type === "object") return { path, bytes, text, rootObject, uses: new Map() };
  throw new PrefabError(
    valueOf(tree, "GameObjects")
      ? "This file is a scene, not a prefab. Choose the vehicle's own .prefab file."
      : "This file is JSON, but not a prefab: it has no RootObject.",
  );
}
