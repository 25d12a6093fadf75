import type { Node } from "jsonc-parser";
import { parseNumbers, vectorOf } from "@/lib/layout/vector-text";
import { rotationFromAngles, rotationFromQuaternion, type Rotation } from "@/lib/space/transform";
import type { Vec3 } from "@/lib/space/vector";
import { PrefabError } from "./prefab-error";
import { lineAt } from "./syntax";

/** A property's value with the text around it, so that a fault can be named and placed. */
export interface Located {
  text: string;
  node: Node;
}

function malformed({ text, node }: Located, problem: string): PrefabError {
  const name = node.parent!.children![0]!.value as string;
  const written = text.slice(node.offset, node.offset + Math.min(node.length, 60)).replace(/\s+/g, " ");
  return new PrefabError(`${name} on line ${lineAt(text, node.offset)} is ${written}. ${problem}`);
}

function numbersIn(value: Located): number[] {
  const { node } = value;
  if (node.type === "array" && node.children!.every((item) => item.type === "number")) {
    return node.children!.map((item) => (item.value as number) + 0);
  }
  if (node.type !== "string") throw malformed(value, 'It should be a string of numbers, such as "10,16,12".');
  const parsed = parseNumbers(node.value as string);
  if ("problem" in parsed) throw malformed(value, parsed.problem);
  return parsed.numbers;
}

/** The engine reads a malformed vector as zero without a word. This throws instead. */
export function readVector(value: Located): Vec3 {
  const parsed = vectorOf(numbersIn(value));
  if ("problem" in parsed) throw malformed(value, parsed.problem);
  return parsed.vector;
}

export function readRotation(value: Located): Rotation {
  const numbers = numbersIn(value);
  const [x = 0, y = 0, z = 0, w = 0] = numbers;
  if (numbers.every((number) => Math.abs(number) < 1e9)) {
    if (numbers.length === 3) return rotationFromAngles([x, y, z]);
    if (numbers.length === 4) return rotationFromQuaternion([x, y, z, w]);
  }
  throw malformed(value, "A rotation is a quaternion of four numbers, or three angles.");
}
