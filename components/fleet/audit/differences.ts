export interface Difference {
  field: string;
  before: string | undefined;
  after: string | undefined;
}

function fieldsOf(value: unknown): Map<string, unknown> {
  if (value == null) return new Map();
  return new Map(typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : [["value", value]]);
}

/** "expiresAt" as "Expires at". */
function spaced(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function textOf(value: unknown): string | undefined {
  if (value == null || value === "") return undefined;
  if (Array.isArray(value)) {
    const separator = value.some((item) => typeof item === "object") ? "\n" : ", ";
    return value.map(textOf).join(separator) || undefined;
  }
  if (typeof value !== "object") return String(value);
  const fields = Object.entries(value).filter(([, inner]) => textOf(inner) !== undefined);
  return fields.map(([name, inner]) => `${spaced(name)}: ${textOf(inner)}`).join(" · ") || undefined;
}

/** An audit entry's two sides, which may be any JSON, as lines of text for a person. */
export function differences(before: unknown, after: unknown): Difference[] {
  const [was, is] = [fieldsOf(before), fieldsOf(after)];
  return [...new Set([...was.keys(), ...is.keys()])]
    .map((name) => ({ field: spaced(name), before: textOf(was.get(name)), after: textOf(is.get(name)) }))
    .filter((row) => row.before !== undefined || row.after !== undefined);
}
