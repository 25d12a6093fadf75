import { pathText } from "../scenario/scenario-error";

const TOLERANCE = 0.01 + 1e-9;

/** A sentence for each place where a result is not as `expect` has it. */
export function unmetExpectations(expected: unknown, actual: unknown, path: PropertyKey[] = []): string[] {
  if (isContainer(expected) && isContainer(actual) && haveSameForm(expected, actual)) {
    return Object.entries(expected).flatMap(([key, part]) =>
      unmetExpectations(part, Object.hasOwn(actual, key) ? actual[key] : undefined, [
        ...path,
        Array.isArray(expected) ? Number(key) : key,
      ]),
    );
  }
  const isClose =
    typeof expected === "number" && typeof actual === "number" && Math.abs(expected - actual) <= TOLERANCE;
  if (isClose || expected === actual) return [];
  return [
    `${pathText(path)} is ${JSON.stringify(actual) ?? "not in the result"}, but ${JSON.stringify(expected)} was expected.`,
  ];
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function haveSameForm(a: object, b: object): boolean {
  return Array.isArray(a) ? Array.isArray(b) && a.length === b.length : !Array.isArray(b);
}
