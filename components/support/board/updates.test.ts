import { expect, test } from "vitest";
import { applyUpdates } from "./updates";

const NOTHING = { put: [], patch: [], drop: [] };
const host = { id: "h", age: 900, pulse: { bootId: "b", sequence: 5 }, queue: [], rides: [{ id: "car" }] };
const update = (after, sequence, more = {}) => ({
  ...{ hostId: "h", age: 1, pulse: { bootId: "b", sequence }, after, queue: NOTHING, rides: NOTHING },
  ...more,
});

test("updates that the fetched board already holds are skipped, and the rest applied", () => {
  const rides = { ...NOTHING, drop: ["car"] };
  expect(applyUpdates([host], [update(4, 5, { rides })])).toEqual({ hosts: [host], missed: false });
  expect(applyUpdates([host], [update(4, 5), update(5, 6), update(6, 8, { rides })])).toEqual({
    hosts: [{ ...host, age: 1, pulse: { bootId: "b", sequence: 8 }, rides: [] }],
    missed: false,
  });
});

test.each([
  ["after a gap", update(6, 7)],
  ["of a restart", update(null, 0, { pulse: { bootId: "next", sequence: 0 } })],
  ["of a new host", update(null, 0, { hostId: "other" })],
])("an update %s changes nothing, and asks for the board", (_name, item) => {
  expect(applyUpdates([host], [item])).toEqual({ hosts: [host], missed: true });
});
