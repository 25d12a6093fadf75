import { fold } from "@/lib/formats/fold";
import { columnsOf, NEEDED } from "./columns";
import type { SheetKind } from "./limits";

const keyOf = (title: string): string => fold(title).replace(/[^\p{L}\d]/gu, "");

/** The column that each cell of a row would name, were the row a header. A column's own title outranks an alias. */
export function columnsNamed(kind: SheetKind, cells: string[]): (string | undefined)[] {
  const keys = cells.map(keyOf);
  const named = new Map<string, string>();
  for (const [name, { title, aliases }] of Object.entries(columnsOf(kind))) {
    const own = keyOf(title);
    for (const key of keys.includes(own) ? [own] : aliases.map(keyOf)) named.set(key, name);
  }
  return keys.map((key) => named.get(key));
}

/** Why these columns do not make a sheet, if they do not. */
export function headerProblem(kind: SheetKind, names: (string | undefined)[]): string | undefined {
  const titleOf = (name: string): string => columnsOf(kind)[name]!.title;
  const twice = names.find((name, index) => name && names.indexOf(name) < index);
  if (twice) return `Two columns would both be read as ${titleOf(twice)}. Remove or rename one.`;

  const missing = NEEDED[kind].filter((choices) => !choices.some((name) => names.includes(name)));
  if (missing.length === 0) return undefined;
  const lacks = missing.map((choices) => `no ${choices.map(titleOf).join(" or ")} column`).join(" and ");
  const all = Object.keys(columnsOf(kind)).map(titleOf).join(", ");
  return `This sheet has ${lacks}. A sheet of ${kind} starts with a row of column titles: ${all}.`;
}
