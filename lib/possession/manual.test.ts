import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ARROWS, failureRoute } from "./arrows";
import { INVARIANTS } from "./invariants";
import { SWITCHES } from "./switches";

const manual = readFileSync(new URL("../../docs/possession.md", import.meta.url), "utf8");
const code = (text: string) => `\`${text}\``;

/** Without the padding that the formatter gives them. */
function rowsUnder(heading: string) {
  const section = manual.split(/^## /m).find((part) => part.startsWith(heading))!;
  return section
    .match(/^\|.*\|$/gm)!
    .slice(2)
    .map((row) =>
      row
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
}

test("the manual's decision table is the one that runs", () => {
  expect(rowsUnder("The arrows")).toEqual(
    ARROWS.map((arrow) => [
      arrow.name,
      `${arrow.from.length > 1 ? "any other" : code(arrow.from[0])} → ${code(arrow.to)}`,
      arrow.conditions
        .map(({ name, reasons }) => (reasons.length ? `${name} (${reasons.map(code).join(", ")})` : name))
        .join("; "),
      arrow.movement,
      failureRoute(arrow),
    ]),
  );
});

test.each([
  ["Invariants", INVARIANTS],
  ["The game as shipped", SWITCHES],
])("the manual's table under %s is the code's", (heading, table) => {
  expect(rowsUnder(heading).map((row) => row.slice(0, 2))).toEqual(
    Object.entries(table).map(([name, text]) => [code(name), text]),
  );
});
