import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { declarationsOf } from "./declarations";
import { LIMITS } from "./limits";
import { unknownIds } from "./references";
import { pathText, ScenarioError } from "./scenario-error";
import { scenarioSchema, type Scenario } from "./schema";
import { problemOf } from "./schema-problems";

export interface ReadScenario {
  scenario: Scenario;
  /** One for each key that this format does not have. It may be from a later format, or a slip of the hand. */
  warnings: string[];
}

/** To be called before a file is read, so that a huge one is never loaded. */
export function checkScenarioSize(bytes: number): void {
  if (bytes <= LIMITS.bytes) return;
  throw new ScenarioError([`The file is over ${LIMITS.bytes / 1024 / 1024} MB, the limit for a scenario.`]);
}

export function readScenario(file: Uint8Array | string): ReadScenario {
  checkScenarioSize(file.length);
  const input = parseJson(typeof file === "string" ? file : decode(file));
  const scenario = checkScenario(input);
  const warnings = ignoredKeys(input, scenario, []).map(
    (path) => `${path} is not part of this format, and is ignored.`,
  );
  return { scenario, warnings };
}

export function checkScenario(input: unknown): Scenario {
  if (nestsDeeperThan(input, LIMITS.nesting)) {
    throw new ScenarioError([`The scenario nests more than ${LIMITS.nesting} levels deep, which is the limit.`]);
  }
  // Counted first, so that an oversized file is refused before each of its fields is looked at.
  for (const key of ["characters", "vehicles", "obstacles", "shapes", "steps"] as const) {
    const part: unknown = Object(input)[key];
    if (typeof part === "object") checkCount(key, Object.keys(part ?? {}).length);
  }

  const parsed = scenarioSchema.safeParse(input, { reportInput: true });
  if (!parsed.success) throw new ScenarioError(parsed.error.issues.map(problemOf));
  const problems = unknownIds(parsed.data);
  if (problems.length > 0) throw new ScenarioError(problems);
  checkPopulation(parsed.data);
  return parsed.data;
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new ScenarioError(["The file is not UTF-8 text. Save it again as UTF-8."]);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new ScenarioError([
      text.trim() ? `The file is not valid JSON${placeOfMistake(text)}.` : "The file is empty.",
    ]);
  }
}

/** JSON.parse words its errors differently in every engine, and often gives no line. */
function placeOfMistake(text: string): string {
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    return ", and nests too deeply to say where";
  }
  const [first] = errors;
  if (!first) return "";
  const lines = text.slice(0, first.offset).split("\n");
  const mistake = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
  return ` at line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${mistake.toLowerCase()}`;
}

function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(child, depth - 1));
}

function checkCount(key: "characters" | "vehicles" | "obstacles" | "shapes" | "steps", count: number): void {
  if (count <= LIMITS[key]) return;
  throw new ScenarioError([`${key} has ${figure(count)} entries, and the limit is ${figure(LIMITS[key])}.`]);
}

function checkPopulation(scenario: Scenario): void {
  const declarations = declarationsOf(scenario);
  for (const key of ["characters", "vehicles", "obstacles"] as const) checkCount(key, declarations[key].size);
  const population = declarations.characters.size + declarations.vehicles.size;
  const longest = Math.floor(LIMITS.populationSeconds / population);
  if (scenario.until <= longest) return;
  throw new ScenarioError([
    `until must be at most ${figure(longest)} for a scenario with ${figure(population)} characters and vehicles.`,
  ]);
}

function figure(count: number): string {
  return count.toLocaleString("en");
}

function ignoredKeys(input: unknown, kept: unknown, path: PropertyKey[]): string[] {
  if (typeof input !== "object" || input === null || input === kept) return [];
  return Object.entries(input).flatMap(([key, value]) => {
    const here = [...path, Array.isArray(input) ? Number(key) : key];
    if (!Object.hasOwn(kept as object, key)) return [pathText(here)];
    return ignoredKeys(value, (kept as Record<string, unknown>)[key], here);
  });
}
