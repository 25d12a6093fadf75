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
    for (const event of ["raised", "ended"]) log.push(...tracking[event].map(() => `${event} in ${index}`));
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

const times = (count, report) => Array(count).fill(report);

test("a fault that flaps is one episode, and stays queued once it has come back", () => {
  const flaps = times(100, [...times(3, adaAsGhost()), adaOnFoot()]).flat();
  expect(follow(flaps)).toMatchObject({ log: ["raised in 2", "ended in 3", "raised in 6"], queue: [{ since: 0 }] });
  expect(follow([...flaps, ...times(6, adaOnFoot())])).toMatchObject({ queue: [], tracked: [{ goneAt: 399 * 500 }] });
  expect(follow([...flaps, ...times(61, adaOnFoot())]).tracked).toEqual([]);
});

test("a blip does not bring back what has ended", () => {
  const reports = [...times(3, adaAsGhost()), adaOnFoot(), ...times(2, adaAsGhost()), adaOnFoot()];
  expect(follow(reports)).toMatchObject({ log: ["raised in 2", "ended in 3"], queue: [] });
});

test.each([
  ["half a minute later", 62, "car"],
  ["in another vehicle", 1, "van"],
])("the same fault %s is another episode", (_name, gap, id) => {
  const again = { ...adaDriving({}, { id }), characters: [] };
  const { queue } = follow([...times(3, adaAsGhost()), ...times(gap, adaOnFoot()), ...times(3, again)]);
  expect(queue).toMatchObject([{ since: (3 + gap) * 500 }]);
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
