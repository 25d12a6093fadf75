import fc from "fast-check";
import { expect, test } from "vitest";
import { BadCell } from "./cells";
import { readEnd } from "./read-end";

const berlin = { zone: "Europe/Berlin" };

test.each([
  "2031-05-23",
  "2031/5/23",
  "20310523",
  "23.05.2031",
  "23/5/2031",
  "5/23/2031",
  "5/23/31",
  "23 May 2031",
  "23-May-31",
  "May 23, 2031",
  "Friday, 23rd of May 2031",
])("%s ends with that day in the stated zone", (text) => {
  expect(readEnd(text, berlin)).toBe("2031-05-23T21:59:59.999Z");
});

test.each([
  "2031-05-23 18:00",
  "2031-05-23T16:00:00Z",
  "2031-05-23 16:00 UTC",
  "2031-05-23T12:00:00-04:00",
  "2031-05-23 21:30 +0530",
  "5/23/2031 6:00 PM",
  "23 May 2031 at 6pm",
])("%s is one instant", (text) => {
  expect(readEnd(text, berlin)).toBe("2031-05-23T16:00:00.000Z");
});

test.each(["", "never", "Permanent", "-"])("“%s” is no end", (text) => {
  expect(readEnd(text, berlin)).toBeNull();
});

test.each([
  ["03/04/2031", /ambiguous: it could be 3 April 2031 or 4 March 2031/],
  ["2031-02-30", /not a date that exists/],
  ["2031-05-23 25:00", /not a date that exists/],
  ["soon", /not a date that exists/],
  ["47991", /spreadsheet's number/],
])("%s is refused with its cause", (text, cause) => {
  expect(readEnd(text, berlin)).toEqual(new BadCell(expect.stringMatching(cause)));
});

test("a stated order settles an ambiguous date", () => {
  expect(readEnd("03/04/2031", { zone: "UTC", dateOrder: "day-first" })).toBe("2031-04-03T23:59:59.999Z");
  expect(readEnd("03/04/2031", { zone: "UTC", dateOrder: "month-first" })).toBe("2031-03-04T23:59:59.999Z");
});

test("an exported instant reads back as itself", () => {
  const instants = fc.date({ min: new Date("1970-01-01"), max: new Date("9999-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(instants, (date) => readEnd(date.toISOString(), berlin) === date.toISOString()),
    { seed: 1 },
  );
});

test("any text is an instant, no end or a message", () => {
  const part = fc.constantFrom(..."2031 05 5 31 00 99 May - / . : T Z + pm UTC".split(" "), " ");
  fc.assert(
    fc.property(fc.string({ unit: part, maxLength: 12 }), (text) => {
      const end = readEnd(text, berlin);
      return end === null || end instanceof BadCell || new Date(end).toISOString() === end;
    }),
    { seed: 1, numRuns: 3000 },
  );
});
