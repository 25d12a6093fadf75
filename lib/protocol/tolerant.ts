// Parts of a report that are read one by one, so that an odd one costs the host nothing else.
import type * as z from "zod";

/** Stands in for a part that failed its schema. */
export class Unread<Value> {
  constructor(
    readonly sent: unknown,
    readonly schema: z.ZodType<Value>,
  ) {}
}

export type Tolerated<Value> = Value | Unread<Value>;

/** The OpenAPI document still shows the schema itself. */
export function tolerant<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<Tolerated<z.output<Schema>>, z.input<Schema>> {
  return schema.catch(({ value }) => new Unread(value, schema) as never) as never;
}

export interface Problem {
  path: PropertyKey[];
  message: string;
}

/** A second try, without the optional facts that are wrong. `value` is missing if a required one is. */
export function reread<Value>({ sent, schema }: Unread<Value>): { value?: Value; problems: Problem[] } {
  const problems = schema.safeParse(sent).error!.issues;
  const retry = schema.safeParse(problems.reduce((rest, { path }) => without(rest, path), sent));
  if (retry.success) return { value: retry.data, problems };
  const isFatal = ({ path }: Problem): boolean => retry.error.issues.some((issue) => issue.path[0] === path[0]);
  return { problems: problems.filter(isFatal) };
}

/** An empty id names nobody. A pawn's facts go one by one, and those of any other object together. */
function without(sent: unknown, [key, ...inner]: PropertyKey[]): unknown {
  if (key === undefined) return sent;
  const fields = sent as Record<PropertyKey, unknown>;
  if (key === "pawn" && inner.length > 0) return { ...fields, pawn: without(fields.pawn, inner) };
  return { ...fields, [key]: fields[key] === "" ? null : undefined };
}
