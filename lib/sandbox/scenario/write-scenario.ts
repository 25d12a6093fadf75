import type { Scenario } from "./schema";

/** A line for each character, vehicle and step, so that the file can be read, edited and compared. */
export function writeScenario(scenario: Scenario): string {
  return `${block(scenario, "", 2)}\n`;
}

function block(value: unknown, indent: string, levels: number): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const [open, close] = isList ? "[]" : "{}";
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + block(item, `${indent}  `, levels - 1));
  if (levels <= 0 || items.length === 0) return `${open}${items.join(", ")}${close}`;
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}${close}`;
}
