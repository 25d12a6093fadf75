import { expect, test } from "vitest";
import { differences } from "./differences";

test("the fields of both sides are paired, and those empty on both are left out", () => {
  expect(differences({ steamId: "765", reason: "" }, { steamId: null, disabled: false })).toEqual([
    { field: "Steam id", before: "765", after: undefined },
    { field: "Disabled", before: undefined, after: "false" },
  ]);
});

test("a vector reads as one line, and a list of things as a line each", () => {
  const after = { exitOffset: [0, 60, 0], grants: [{ level: "Drive", expiresAt: null }, { level: "Use" }] };
  expect(differences(null, after).map((row) => row.after)).toEqual(["0, 60, 0", "Level: Drive\nLevel: Use"]);
});

test("a side that is not an object is one value", () => {
  expect(differences("Ada", ["Bo"])).toEqual([{ field: "Value", before: "Ada", after: "Bo" }]);
});
