import { expect, test } from "vitest";
import { applyNews } from "./news";

const NOTHING = { put: [], patch: [], drop: [] };
const host = { id: "h", age: 900, pulse: { bootId: "b", sequence: 5 }, queue: [], rides: [{ id: "car" }] };
const news = (after, sequence, more = {}) => ({
  ...{ hostId: "h", age: 1, pulse: { bootId: "b", sequence }, after, queue: NOTHING, rides: NOTHING },
  ...more,
});

test("news that the fetched board already holds is skipped, and the rest applied", () => {
  const rides = { ...NOTHING, drop: ["car"] };
  expect(applyNews([host], [news(4, 5, { rides })])).toEqual({ hosts: [host], missed: false });
  expect(applyNews([host], [news(4, 5), news(5, 6), news(6, 8, { rides })])).toEqual({
    hosts: [{ ...host, age: 1, pulse: { bootId: "b", sequence: 8 }, rides: [] }],
    missed: false,
  });
});

test.each([
  ["after a gap", news(6, 7)],
  ["of a restart", news(null, 0, { pulse: { bootId: "next", sequence: 0 } })],
  ["of a new host", news(null, 0, { hostId: "other" })],
])("news %s changes nothing, and asks for the board", (_name, item) => {
  expect(applyNews([host], [item])).toEqual({ hosts: [host], missed: true });
});
