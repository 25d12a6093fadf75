import { numbersOf, vectorOf } from "@/lib/vehicle/vector-text";
import { MAX_COORDINATE } from "@/lib/space/schemas";
import { rotationFromAngles, rotationFromQuaternion, type Rotation } from "@/lib/space/transform";
import type { Vec3 } from "@/lib/space/vector";
import type { Property } from "./entities";
import { PrefabError } from "./prefab-error";
import { placeOf } from "./syntax";

const LONGEST_VALUE = 300;

function malformed(property: Property, problem: string): PrefabError {
  const { file, node, name } = property;
  const written = file.text.slice(node.offset, node.offset + Math.min(node.length, 60)).replace(/\s+/g, " ");
  return new PrefabError(`${name} on ${placeOf(property)} is ${written}. ${problem}`);
}

/** Exactly what the engine's `Vector3.TryParse` takes, which is less than a person may type. */
function numbersIn(property: Property): number[] {
  const { node } = property;
  if (node.type === "array" && node.children!.every((item) => item.type === "number")) {
    return node.children!.map((item) => (item.value as number) + 0);
  }
  if (node.type !== "string") throw malformed(property, 'It should be a string of numbers, such as "10,16,12".');
  const text = node.value as string;
  if (text.length > LONGEST_VALUE) throw malformed(property, "That is too long to be a vector.");
  if (/[(){}<>]/.test(text))
    throw malformed(property, "The engine takes square brackets or none, and reads this as zero.");
  const words = text.replace(/^[[\]" \t\r\n]+|[[\]" \t\r\n]+$/g, "").split(/[ ,;\r\n]+/);
  const given = words.filter((word) => word !== "").map((word) => word.replace(/^\t+|\t+$/g, ""));
  if (given.length < 3 && /[,;]\s*[,;]/.test(text))
    throw malformed(property, "A number is missing between two separators.");
  const parsed = numbersOf(given);
  if ("problem" in parsed) throw malformed(property, parsed.problem);
  return parsed.numbers;
}

/** The engine reads a malformed vector as zero without a word. This throws instead. */
export function readVector(property: Property): Vec3 {
  const parsed = vectorOf(numbersIn(property));
  if ("problem" in parsed) throw malformed(property, parsed.problem);
  return parsed.vector;
}

export function readVectors(property: Property): Vec3[] {
  if (property.node.type !== "array") throw malformed(property, "It should be a list of vectors.");
  return property.node.children!.map((node) => readVector({ ...property, node }));
}

export function readRotation(property: Property): Rotation {
  const numbers = numbersIn(property);
  const [x = 0, y = 0, z = 0, w = 0] = numbers;
  if (numbers.every((number) => Math.abs(number) < 1e9)) {
    if (numbers.length === 3) return rotationFromAngles([x, y, z]);
    if (numbers.length === 4) return rotationFromQuaternion([x, y, z, w]);
  }
  throw malformed(property, "A rotation is a quaternion of four numbers, or three angles.");
}

export function readLength(property: Property): number {
  const { type, value } = property.node;
  if (type === "number" && Math.abs(value) <= MAX_COORDINATE) return value;
  throw malformed(property, "It should be a number of inches.");
}
