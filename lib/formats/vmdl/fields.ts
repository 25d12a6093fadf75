import { ModelError } from "@/lib/formats/model/model-error";
import { ZERO, type Vec3 } from "@/lib/space/vector";
import type { Kv3Object, Kv3Value } from "./kv3";

/** No model is drawn in a unit so small that it needs more, and products of a few such numbers stay finite. */
const LARGEST = 1e7;

const isNumber = (value: Kv3Value): value is number => typeof value === "number" && Math.abs(value) <= LARGEST;
const isText = (value: Kv3Value): value is string => typeof value === "string";
const isObject = (value: Kv3Value): value is Kv3Object => value instanceof Map;

/** An object of a .vmdl. A missing field has its default; one of the wrong kind is an error, not a guess. */
export class Fields {
  constructor(
    private readonly values: Kv3Object,
    /** The file that it stands in. */
    readonly file: string,
  ) {}

  private get<Value>(key: string, kind: string, fits: (value: Kv3Value) => boolean, missing: Value): Value {
    const value = this.values.get(key) ?? null;
    if (value === null) return missing;
    if (fits(value)) return value as Value;
    const owner = this.values.get("_class");
    throw new ModelError(
      `In ${this.file}, ${key}${typeof owner === "string" ? ` of a ${owner}` : ""} must be ${kind}.`,
    );
  }

  text(key: string): string {
    return this.get(key, "text in quotation marks", isText, "");
  }

  texts(key: string): string[] {
    return this.get(key, "a list of names", (value) => Array.isArray(value) && value.every(isText), []);
  }

  flag(key: string): boolean {
    return Boolean(this.get(key, "true or false", (value) => typeof value === "boolean" || isNumber(value), false));
  }

  number(key: string, missing: number): number {
    return this.get(key, "a number of a usable size", isNumber, missing);
  }

  vector(key: string, missing: Vec3 = ZERO): Vec3 {
    const fits = (value: Kv3Value): boolean => Array.isArray(value) && value.length === 3 && value.every(isNumber);
    return this.get(key, "three numbers of a usable size", fits, missing);
  }

  object(key: string): Fields {
    return new Fields(this.get<Kv3Object>(key, "an object", isObject, new Map()), this.file);
  }

  objects(key: string): Fields[] {
    const fits = (value: Kv3Value): boolean => Array.isArray(value) && value.every(isObject);
    return this.get<Kv3Object[]>(key, "a list of objects", fits, []).map((values) => new Fields(values, this.file));
  }
}
