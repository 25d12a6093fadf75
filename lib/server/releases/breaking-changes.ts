// What would break a program written against one OpenAPI document, if it met another.
import { isDeepStrictEqual } from "node:util";
import type { OpenAPI } from "@orpc/openapi";

interface Schema {
  [keyword: string]: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: unknown[];
}

/** A request must still accept all that it did. A response must still keep all that it promised. */
type Side = "request" | "response";
type Contents = Record<string, { schema?: Schema }> | undefined;

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];

export function breakingChanges(released: OpenAPI.Document, current: OpenAPI.Document): string[] {
  return Object.entries(released.paths!).flatMap(([path, operations]) =>
    Object.entries(operations as Record<string, OpenAPI.OperationObject>).flatMap(([method, before]) => {
      const after = current.paths![path]?.[method as "get"] as OpenAPI.OperationObject | undefined;
      const breaks = after ? operationBreaks(before, after) : ["is gone"];
      return breaks.map((text) => `${method.toUpperCase()} ${path} ${text}`);
    }),
  );
}

function operationBreaks(before: OpenAPI.OperationObject, after: OpenAPI.OperationObject): string[] {
  const body = ({ requestBody }: OpenAPI.OperationObject): { required?: boolean; content?: Contents } =>
    (requestBody as object | undefined) ?? {};
  const answer = ({ responses }: OpenAPI.OperationObject, status: string): Contents =>
    (responses?.[status] as { content?: Contents } | undefined)?.content;
  return [
    ...(shutsOut(before.security ?? [], after.security ?? []) ? ["lets fewer callers in"] : []),
    ...(body(after).required && !body(before).required ? ["needs a body"] : []),
    ...schemaBreaks(parametersOf(before), parametersOf(after), "request", "parameters"),
    ...contentBreaks(body(before).content, body(after).content, "request"),
    ...Object.keys(before.responses!).flatMap((status) =>
      after.responses![status]
        ? contentBreaks(answer(before, status), answer(after, status), "response")
        : [`no longer answers ${status}`],
    ),
  ];
}

function shutsOut(before: object[], after: object[]): boolean {
  return after.length > 0 && (before.length === 0 || !before.every((caller) => includes(after, caller)));
}

function includes(list: unknown[], value: unknown): boolean {
  return list.some((item) => isDeepStrictEqual(item, value));
}

function parametersOf(operation: OpenAPI.OperationObject): Schema {
  const parameters = (operation.parameters ?? []) as unknown as { name: string; required?: boolean; schema: Schema }[];
  return {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

function contentBreaks(before: Contents, after: Contents, side: Side): string[] {
  return Object.entries(before ?? {}).flatMap(([type, { schema = {} }]) =>
    schemaBreaks(schema, after?.[type]?.schema, side, side),
  );
}

function schemaBreaks(before: Schema, after: Schema | undefined, side: Side, at: string): string[] {
  if (!after) return [`${at} is gone`];
  const choicesOf = (schema: Schema): Schema[] => schema.anyOf ?? schema.oneOf ?? [schema];
  if ([before, after].every((schema) => choicesOf(schema)[0] === schema)) return plainBreaks(before, after, side, at);

  // Each old way of asking needs a new one that takes it; each new way of answering, an old one that foresaw it.
  const attempts =
    side === "request"
      ? choicesOf(before).map((old) => choicesOf(after).map((now) => schemaBreaks(old, now, side, at)))
      : choicesOf(after).map((now) => choicesOf(before).map((old) => schemaBreaks(old, now, side, at)));
  return attempts.flatMap((breaks) => breaks.toSorted((a, b) => a.length - b.length)[0]!);
}

function plainBreaks(before: Schema, after: Schema, side: Side, at: string): string[] {
  const [narrow, wide] = side === "request" ? [before, after] : [after, before];
  const changed = [
    ...["type", "format", "pattern"].filter(
      (keyword) => keyword in wide && !isDeepStrictEqual(wide[keyword], narrow[keyword]),
    ),
    ...LOWER_BOUNDS.filter((keyword) => keyword in wide && !(Number(narrow[keyword]) >= Number(wide[keyword]))),
    ...UPPER_BOUNDS.filter((keyword) => keyword in wide && !(Number(narrow[keyword]) <= Number(wide[keyword]))),
    ...(valuesFit(narrow, wide) || (side === "response" && onlyGainsCodes(before, after)) ? [] : ["values"]),
    ...(side === "request" && "default" in before && !isDeepStrictEqual(before.default, after.default)
      ? ["default"]
      : []),
  ];
  const nowInDoubt = (wide.required ?? []).filter((name) => !narrow.required?.includes(name));
  const afterParts = partsOf(after);
  return [
    ...changed.map((keyword) => `${at} changed its ${keyword}`),
    ...nowInDoubt.map((name) => `${at}.${name} ${side === "request" ? "is now required" : "may be missing"}`),
    ...Object.entries(partsOf(before)).flatMap(([name, part]) =>
      schemaBreaks(part, afterParts[name], side, `${at}.${name}`),
    ),
  ];
}

function valuesOf(schema: Schema): unknown[] | undefined {
  return "const" in schema ? [schema.const] : schema.enum;
}

function valuesFit(narrow: Schema, wide: Schema): boolean {
  const allowed = valuesOf(wide);
  return !allowed || (valuesOf(narrow)?.every((value) => includes(allowed, value)) ?? false);
}

/** A list of codes in an answer may grow. One that drops a code as it gains another has renamed it. */
function onlyGainsCodes(before: Schema, after: Schema): boolean {
  return "enum" in before && "enum" in after && valuesFit(before, after);
}

function partsOf({ properties, items, prefixItems, additionalProperties }: Schema): Record<string, Schema> {
  return {
    ...properties,
    ...Object.fromEntries((prefixItems ?? []).entries()),
    ...(items && { "[]": items }),
    ...(typeof additionalProperties === "object" && { "*": additionalProperties }),
  };
}
