import { expect, test } from "vitest";
import { diagnose } from "./diagnose";
import { byUrgency, isQueued, trackFindings } from "./queue";
import { adaAsGhost, adaDriving, adaOnFoot } from "./testing";

/** Follows reports that come half a second apart. */
function follow(reports, mayEnter = () => true, tracked = []) {
  const log = [];
  for (const [index, report] of reports.entries()) {
    const tracking = trackFindings(tracked, diagnose(report, { mayEnter }), report, index * 500);
    tracked = tracking.tracked;
    log.push(...tracking.raised.map(() => `raised in ${index}`), ...tracking.ended.map(() => `ended in ${index}`));
  }
  return { log, tracked, queue: tracked.filter(isQueued) };
}

test("a finding in two reports is a blip, however often it recurs", () => {
  const [ghost, well] = [adaAsGhost(), adaOnFoot()];
  expect(follow([ghost, ghost, well, ghost, ghost])).toMatchObject({ log: [], queue: [] });
});

test("a finding is raised once by its third report, and dates from its first", () => {
  const reports = [adaDriving(), ...Array(5).fill(adaAsGhost())];
  expect(follow(reports)).toMatchObject({ log: ["raised in 3"], queue: [{ code: "ghost-occupant", since: 500 }] });
  expect(follow([...reports, adaOnFoot()])).toMatchObject({ log: ["raised in 3", "ended in 6"], queue: [] });
});

test("a blocked exit ages out, and comes back with the next attempt", () => {
  const refused = (at, time) => ({ ...adaDriving({ exitRefusal: { reason: "blocked", at } }), time });
  const fresh = Array(3).fill(refused(100, 101));
  expect(follow(fresh).queue).toHaveLength(1);
  expect(follow([...fresh, refused(100, 221)]).queue).toEqual([]);
  expect(follow([...fresh, refused(100, 221), refused(222, 222)]).queue).toHaveLength(1);
});

test("a blocked exit with no time on it ages from when it was first seen", () => {
  const refused = adaDriving({ exitRefusal: { reason: "blocked" } });
  expect(follow(Array(241).fill(refused)).queue).toHaveLength(1);
  expect(follow(Array(242).fill(refused)).queue).toEqual([]);
});

test("lapsed access outlasts a moment in which the fleet cannot answer", () => {
  const { tracked } = follow(Array(3).fill(adaDriving()), () => false);
  expect(follow([adaDriving()], () => undefined, tracked)).toMatchObject({ log: [], queue: tracked });
});

test("the queue has the worst first, and among equals the oldest", () => {
  const queue = [
    { code: "unavailable", since: 9 },
    { code: "ghost-occupant", since: 2 },
    { code: "ghost-occupant", since: 5 },
    { code: "access-lapsed", since: 1 },
  ];
  expect(queue.toReversed().sort(byUrgency)).toEqual(queue);
});
