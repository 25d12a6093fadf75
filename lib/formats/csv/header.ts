import { fold } from "@/lib/formats/fold";
import { columnsOf, NEEDED } from "./columns";
import { SHEET_KINDS, type SheetKind } from "./limits";

/** What a column of the file is read as: the title of one of the sheet's columns, or "" for nothing. */
export interface ColumnChoice {
  title: string;
  readAs: string;
}

export interface HeaderCell {
  /** As the file has it, or "Column 3". */
  title: string;
  /** The sheet's column that it is, if any. */
  name?: string;
  /** A title such as Vehicle ID or Plate says how its cells name things. */
  knownBy?: KnownBy;
  /** The person said what it is. */
  chosen: boolean;
}

export type KnownBy = "id" | "name";

const keyOf = (title: string): string => fold(title).replace(/[^\p{L}\d]/gu, "");
const titleOf = (kind: SheetKind, name: string): string => columnsOf(kind)[name]!.title;
const allTitles = (kind: SheetKind): string[] => Object.values(columnsOf(kind)).map(({ title }) => title);

/** The column that each title would name. A column's own title outranks an alias. */
function columnsNamed(kind: SheetKind, titles: string[]): (string | undefined)[] {
  const keys = titles.map(keyOf);
  const named = new Map<string, string>();
  for (const [name, { title, aliases }] of Object.entries(columnsOf(kind))) {
    const own = keyOf(title);
    for (const key of keys.includes(own) ? [own] : aliases.map(keyOf)) named.set(key, name);
  }
  return keys.map((key) => named.get(key));
}

const countOf = (names: (string | undefined)[]): number => new Set(names.filter(Boolean)).size;
const isAbout = (choice: ColumnChoice, title: string): boolean => fold(choice.title) === fold(title);

/** What a row would mean, were it the header. */
export function readHeader(kind: SheetKind, cells: string[], choices: ColumnChoice[]): HeaderCell[] {
  const titles = cells.map((cell, index) => cell.trim() || `Column ${index + 1}`);
  const chosen = titles.map((title) => choices.find((choice) => isAbout(choice, title))?.readAs);
  const meant = titles.map((title, index) => chosen[index] ?? title);
  return columnsNamed(kind, meant).map((name, index) => {
    const key = keyOf(meant[index]!);
    const knownBy = key.endsWith("id") ? "id" : /plate|name/.test(key) ? "name" : undefined;
    return { title: titles[index]!, name, knownBy, chosen: chosen[index] !== undefined };
  });
}

export function columnCount(header: HeaderCell[]): number {
  return countOf(header.map(({ name }) => name));
}

export function describeHeader(kind: SheetKind, header: HeaderCell[]): ColumnChoice[] {
  return header.map(({ title, name }) => ({ title, readAs: name ? titleOf(kind, name) : "" }));
}

const lacking = (kind: SheetKind, names: (string | undefined)[]): string[][] =>
  NEEDED[kind].filter((choices) => !choices.some((name) => names.includes(name)));

/** Why these columns do not make a sheet, if they do not. */
export function headerProblem(kind: SheetKind, header: HeaderCell[], choices: ColumnChoice[]): string | undefined {
  const unknown = choices.find(({ readAs }) => readAs && !columnsNamed(kind, [readAs])[0]);
  if (unknown) return `A sheet of ${kind} has no ${unknown.readAs} column. It has ${allTitles(kind).join(", ")}.`;
  const absent = choices.find((choice) => !header.some(({ title }) => isAbout(choice, title)));
  if (absent) return `This sheet has no column titled “${absent.title}”.`;

  const titles = header.filter(({ chosen }) => !chosen).map(({ title }) => title);
  const likelier = SHEET_KINDS.find((other) => {
    const names = columnsNamed(other, titles);
    return lacking(other, names).length === 0 && countOf(names) > columnCount(header);
  });
  if (likelier) return `By its column titles this is a sheet of ${likelier}, not of ${kind}. Import it as ${likelier}.`;

  const names = header.map(({ name }) => name);
  const twice = names.find((name, index) => name && names.indexOf(name) < index);
  if (twice) {
    const [first, second] = header.filter(({ name }) => name === twice).map(({ title }) => title);
    return `Two columns, “${first}” and “${second}”, would both be read as ${titleOf(kind, twice)}. Leave one out, or rename it.`;
  }

  const missing = lacking(kind, names);
  if (missing.length === 0) return undefined;
  const lacks = missing.map((either) => `no ${either.map((name) => titleOf(kind, name)).join(" or ")} column`);
  return `This sheet has ${lacks.join(" and ")}. A sheet of ${kind} starts with a row of column titles: ${allTitles(kind).join(", ")}.`;
}

/** Why a column that is not used cannot be read past: it may hold what the sheet otherwise lacks. */
export function unusedProblem(kind: SheetKind, filled: string[], title: string, cells: string[]): string | undefined {
  const candidates = Object.entries(columnsOf(kind))
    .filter(
      ([name, { resembles }]) => resembles && !filled.includes(name) && cells.some((cell) => resembles.test(cell)),
    )
    .map(([name]) => name);
  if (candidates.length === 0) return undefined;
  const titles = candidates.map((name) => titleOf(kind, name)).join(" or ");
  const effect = candidates.includes("expires") ? ", so every new grant would be permanent" : "";
  return `The column “${title}” would not be used, and there is nothing under ${titles}${effect}. Say what it holds, or leave it out.`;
}
