import { expect, test } from "vitest";
import { timeIn } from "@/lib/access/sentences";
import { formatTime, withLocalTimes } from "./time-text";

test.each([...Array(12).keys()])("a time in the server's sentence is the viewer's, in month %i", (month) => {
  const end = new Date(Date.UTC(2031, month, 3, 23, 30));
  expect(withLocalTimes(`Granted Ada Drive, until ${timeIn("UTC")(end)}.`, "Europe/Berlin")).toBe(
    `Granted Ada Drive, until ${formatTime(end, "datetime", "Europe/Berlin")}.`,
  );
});

test.each([
  ["The backup of 2031-05-23 16:00 UTC.", "The backup of 23 May 2031, 18:00."],
  ["Ends: 2031-05-23T16:00:00.000Z", "Ends: 23 May 2031, 18:00"],
  ["Not a time: 2031-45-23T16:00:00Z", "Not a time: 2031-45-23T16:00:00Z"],
])("%s", (text, local) => {
  expect(withLocalTimes(text, "Europe/Berlin")).toBe(local);
});
