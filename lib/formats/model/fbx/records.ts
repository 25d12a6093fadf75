import { ModelError } from "../model-error";

/** Text files give only strings. Binary ones give bytes for text, and a whole array as one value. */
export type FbxValue = string | number | bigint | Uint8Array | Float64Array;

/** An FBX file, binary or text, is a tree of these. */
export interface FbxRecord {
  name: string;
  /** Decoded on demand, since most of a file is animation and settings that no shape needs. */
  values: () => Iterable<FbxValue>;
  children: FbxRecord[];
}

const MOST_TEXTS = 8;

const decoder = new TextDecoder();

export function tooOld(file: string): ModelError {
  return new ModelError(`${file} is in FBX 5 or older, which Motorpool does not read. Export it as FBX 2006 or newer.`);
}

export function child(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return record?.children.find((each) => each.name === name);
}

function asText(value: FbxValue | undefined): string {
  return value instanceof Uint8Array ? decoder.decode(value) : String(value ?? "");
}

/** The values of an object, a connection or a property, which are few. */
export function textsOf(record: FbxRecord | undefined): string[] {
  const texts: string[] = [];
  for (const value of record?.values() ?? []) if (texts.push(asText(value)) === MOST_TEXTS) break;
  return texts;
}

export function textOf(record: FbxRecord | undefined): string {
  const [first] = record?.values() ?? [];
  return asText(first);
}

/** FBX 7 holds an array in one value, or as text in a child called "a". FBX 6 lists its numbers one by one. */
export function* eachNumber(record: FbxRecord | undefined): Generator<number> {
  for (const value of (child(record, "a") ?? record)?.values() ?? []) {
    if (value instanceof Float64Array) yield* value;
    else yield Number(value);
  }
}

export function numbersOf(record: FbxRecord | undefined): Float64Array {
  const [first] = record?.values() ?? [];
  return first instanceof Float64Array ? first : new Float64Array(eachNumber(record));
}

/** A record's settings that are numbers, such as "Lcl Translation", by name. */
export function propertiesOf(record: FbxRecord | undefined): Map<string, number[]> {
  const newer = child(record, "Properties70");
  // After the name come the type, a label since FBX 7, and flags.
  const firstNumber = newer ? 4 : 3;
  return new Map(
    (newer ?? child(record, "Properties60"))?.children.map((property) => {
      const values = textsOf(property);
      return [values[0] ?? "", values.slice(firstNumber).map(Number)];
    }),
  );
}
