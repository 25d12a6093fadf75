import fc from "fast-check";
import { expect, test } from "vitest";
import { ModelError } from "@/lib/formats/model/model-error";
import { parseKv3 } from "./kv3";

const parse = (text) => parseKv3(text, "car.vmdl");
const valueOf = (text) => parse(`{ a = ${text} }`).get("a");

test.each([
  ["-6.5e-2", -0.065],
  ["+.5", 0.5],
  ["TRUE", true],
  ["null", null],
  ["-inf", -Infinity],
  ['resource:"a.vmat"', "a.vmat"],
  ['resource|subclass: { "b c" = 1, d.e = 2 }', new Map(Object.entries({ "b c": 1, "d.e": 2 }))],
  [String.raw`"don\'t \"go\"\n\\ models\car"`, 'don\'t "go"\n\\ models\\car'],
  ['"// not /* a */ comment"', "// not /* a */ comment"],
  ['"""\r\none "two" \\n\r\n} three\r\n"""', 'one "two" \\n\n} three'],
  ['"""\n"""', ""],
  ["[ 1, /* 2, */ 3, // 4\n ]", [1, 3]],
  ["#[ 00 fF\n10 ]", Uint8Array.of(0, 255, 16)],
])("reads %j", (text, value) => {
  expect(valueOf(text)).toEqual(value);
});

test.each(
  [
    ["{\na = 1\nb 2\n}", "at line 3: expected “=”, but found “2”"],
    ["{\r\na = [1 2]\r\n}", "at line 2: expected “,” or “]”"],
    ["{\na = 0,5\n}", "at line 3: expected “=”"],
    ["{\na = 1.2.3\n}", "at line 2: expected a value, but found “1.2.3”"],
    ['{\na = "open\n}', "at line 2: expected a closing quotation mark"],
    ["{\n<<<<<<< HEAD\n}", "at line 2: it has an unresolved merge conflict"],
    ["{}\n{}", "at line 2: expected the end of the file"],
    ['{ a = """\nnever closed }', "is cut short"],
    [`{ a = ${"[".repeat(1e6)}`, "is nested more than 200 deep"],
    [`{ ${"/* ".repeat(1e6)}`, "is cut short"],
  ].map(([text, message]) => ({ text, message })),
)("refuses a file with: $message", ({ text, message }) => {
  expect(() => parse(text)).toThrow(`${message}`);
});

const blank = fc.constantFrom(" ", "\n", "\r\n\t", " // a } comment\n", ' /* " ] */ ');
const quoted = fc
  .string({ unit: "grapheme" })
  .map((value) => ({ value, text: `"${value.replace(/["\\]/g, "\\$&")}"` }));

/** A value, and one of the ways to write it. */
const { object: written } = fc.letrec<Record<string, { value: unknown; text: string }>>((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc
      .oneof(fc.double({ noNaN: true, min: 1e-300, max: 1e300 }), fc.integer(), fc.boolean(), fc.constant(null))
      .map((value) => ({ value, text: String(value) })),
    quoted,
    quoted.map(({ value, text }) => ({ value, text: `resource:${text}` })),
    fc.array(fc.tuple(tie("value"), blank), { maxLength: 4 }).map((items) => ({
      value: items.map(([{ value }]) => value),
      text: `[${items.map(([{ text }, gap]) => text + gap).join(",")}]`,
    })),
    tie("object"),
  ),
  object: fc.array(fc.tuple(quoted, tie("value"), blank), { maxLength: 4 }).map((entries) => ({
    value: new Map(entries.map(([key, { value }]) => [key.value, value])),
    text: `{${entries.map(([key, { text }, gap]) => [key.text, "=", text, ""].join(gap)).join("")}}`,
  })),
}));

test("reads back any value, however it is spaced", () => {
  fc.assert(
    fc.property(written, ({ value, text }) => void expect(parse(text)).toEqual(value)),
    { seed: 1, numRuns: 300 },
  );
});

test("refuses a file that is cut anywhere", () => {
  fc.assert(
    fc.property(written, fc.nat(), ({ text }, at) => {
      expect(() => parse(text.slice(0, at % text.length))).toThrow(ModelError);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("gives an object or a clear error for a file with any one slip", () => {
  fc.assert(
    fc.property(written, fc.nat(), fc.constantFrom("", ...'{}[]"\\=,#:/*\n'), ({ text }, place, slip) => {
      const at = place % text.length;
      let outcome;
      try {
        outcome = parse(text.slice(0, at) + slip + text.slice(at + 1));
      } catch (error) {
        outcome = error;
      }
      expect([Map, ModelError]).toContain(outcome.constructor);
    }),
    { seed: 1, numRuns: 300 },
  );
});
