import { parseAsString, parseAsStringLiteral, type SingleParserBuilder } from "nuqs/server";

type WithDefault<Value> = ReturnType<SingleParserBuilder<Value>["withDefault"]>;

/** Text in the address, which is empty when left out. */
export const textParam = parseAsString.withDefault("");

/** One of some words in the address. The first stands for a missing or unknown one. */
export function choiceParam<const Choice extends string>(...choices: [Choice, ...Choice[]]): WithDefault<Choice> {
  return parseAsStringLiteral(choices).withDefault(choices[0]);
}

/** The API takes a filter that is not set as absent, not as empty. */
export function given(text: string): string | undefined {
  return text.trim() || undefined;
}

export type Direction = "asc" | "desc";
