import type { Vec3 } from "@/lib/space/vector";
import { OFFSET_NAMES, type OffsetName, type Offsets } from "./offsets";

/** The properties of the game's VehicleComponent. */
export const PROPERTY_NAMES: Record<OffsetName, string> = {
  driverSeatOffset: "DriverSeatOffset",
  passengerSeatOffset: "PassengerSeatOffset",
  exitOffset: "ExitOffset",
};

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const LONGEST_TEXT = 300;
/** The same bound as the schemas', which this file leaves out so that pages need not load them. */
const FARTHEST = 1_000_000;

export type ParsedVector = { vector: Vec3 } | { problem: string };

/** Numbers as a person types them: parted by commas, spaces or semicolons, in any brackets. */
function parseNumbers(text: string): { numbers: number[] } | { problem: string } {
  if (text.length > LONGEST_TEXT) return { problem: "That is too long to be a vector." };
  const inner = text.replace(/^[\s"'[({<]+|[\s"'\])}>,;]+$/g, "");
  return numbersOf(inner === "" ? [] : inner.split(/\s*[,;]\s*|\s+/));
}

export function numbersOf(words: string[]): { numbers: number[] } | { problem: string } {
  const bad = words.find((word) => !NUMBER.test(word));
  if (bad === undefined) return { numbers: words.map((word) => Number(word) + 0) };
  return { problem: bad === "" ? "A number is missing between two separators." : `"${bad}" is not a number.` };
}

export function vectorOf(numbers: readonly number[]): ParsedVector {
  if (numbers.length !== 3) {
    const advice = numbers.length > 3 ? " Write decimals with a point, not a comma." : "";
    return { problem: `A vector has three numbers, such as 10,16,12, and this has ${numbers.length}.${advice}` };
  }
  if (!numbers.every((value) => Math.abs(value) <= FARTHEST)) {
    return { problem: `Each number must be within ${FARTHEST.toLocaleString("en")} inches of zero.` };
  }
  return { vector: [numbers[0]!, numbers[1]!, numbers[2]!] };
}

/** Reads what someone typed or pasted: an engine string, a whole line of a prefab, or a C# `new Vector3(…)`. */
export function parseVector(text: string): ParsedVector {
  const bare =
    text.length > LONGEST_TEXT
      ? text
      : text
          .replace(/[−–]/g, "-")
          .replace(/[“”]/g, '"')
          .replace(/^\s*"?\w{2,}"?\s*[:=]/, "")
          .replace(/^\s*(new\b)?\s*(Vector3)?/, "")
          .replace(/(?<=\d)f\b/gi, "");
  const parsed = parseNumbers(bare);
  return "problem" in parsed ? parsed : vectorOf(parsed.numbers);
}

/** Nine digits are all that the engine's single-precision numbers hold. */
export function engineNumber(value: number): string {
  return String(Number(value.toPrecision(9))).toUpperCase();
}

export function engineVector(vector: Vec3): string {
  return vector.map(engineNumber).join(",");
}

export function csharpVector(vector: Vec3): string {
  return `new Vector3( ${vector.map((value) => `${engineNumber(value)}f`).join(", ")} )`;
}

/** Lines to paste into a prefab's VehicleComponent. */
export function offsetsAsEngineText(offsets: Offsets): string {
  return OFFSET_NAMES.map((name) => `"${PROPERTY_NAMES[name]}": "${engineVector(offsets[name])}"`).join(",\n");
}

export function offsetsAsCSharp(offsets: Offsets): string {
  return OFFSET_NAMES.map((name) => `${PROPERTY_NAMES[name]} = ${csharpVector(offsets[name])};`).join("\n");
}
