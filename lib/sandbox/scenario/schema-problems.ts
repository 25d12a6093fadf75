import type * as z from "zod";
import { RULE_SETS, SWITCH_NAMES } from "@/lib/possession/switches";
import { pathText } from "./scenario-error";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list of numbers",
  object: "an object",
  map: "an object of ids",
};

/** One of zod's issues, as a sentence about the field at fault. */
export function problemOf(issue: z.core.$ZodIssue): string {
  return `${pathText(issue.path) || "The scenario"} ${complaint(issue)}.`;
}

function complaint(issue: z.core.$ZodIssue): string {
  if (issue.input === undefined) return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? issue.expected}, not ${shown(issue.input)}`;
    case "invalid_value":
      return `must be ${choices(issue.values)}, not ${shown(issue.input)}`;
    case "too_small":
      return bound(issue.origin, issue.inclusive === false ? "more than" : "at least", issue.minimum);
    case "too_big":
      return bound(issue.origin, "at most", issue.maximum);
    case "invalid_union":
      return unionComplaint(issue);
    case "custom":
      return issue.message;
    default:
      return `is not valid: ${issue.message}`;
  }
}

function unionComplaint(issue: z.core.$ZodIssueInvalidUnion): string {
  if (issue.discriminator) {
    const action = (issue.input as Record<string, unknown>)[issue.discriminator];
    return action === undefined ? "is missing" : `is ${shown(action)}, which is no known step`;
  }
  const allowed =
    issue.path[0] === "rules"
      ? `${choices(RULE_SETS)}, or an object that sets any of ${SWITCH_NAMES.join(", ")} to true or false`
      : "a number or a list of three, each between 0.01 and 100";
  return `must be ${allowed}, not ${shown(issue.input)}`;
}

function bound(origin: string, relation: string, limit: number | bigint): string {
  const amount = `${relation} ${limit.toLocaleString("en")}`;
  if (origin === "array") return `must have ${amount} items`;
  return origin === "string" ? `must have ${amount} characters` : `must be ${amount}`;
}

function choices(values: readonly unknown[]): string {
  return new Intl.ListFormat("en", { type: "disjunction" }).format(values.map(shown));
}

function shown(value: unknown): string {
  const text = typeof value === "number" ? String(value) : JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}
